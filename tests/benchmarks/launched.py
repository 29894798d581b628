"""The real command, which prints when its window has been painted and when a preview is ready."""

import time

from maquette_ui.cli.main import main

if __name__ == "__main__":
    from PySide6.QtCore import QTimer

    from maquette_ui.app.state import Shown
    from maquette_ui.shell import Shell

    def start(shell, target, start=Shell.start):
        def painted(_):
            QTimer.singleShot(0, lambda: print("window", time.time(), flush=True))
            shell.window.paintEvent = lambda _: None

        shell.window.paintEvent = painted
        shell.services.bus.listen(
            shell.window,
            Shown,
            None,
            lambda e: e.state == "ready" and print("preview", time.time(), flush=True),
        )
        start(shell, target)

    Shell.start = start
    main()
