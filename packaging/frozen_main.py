"""Where the frozen app starts."""

import os
import sys

from maquette_ui.cli.main import main

if __name__ == "__main__":
    # The loader has read it by now. A browser or an editor that Maquette opens must not get our libraries.
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that a second Maquette finds them by itself
    main()
