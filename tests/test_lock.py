import json
from pathlib import Path


def test_there_is_one_copy_of_react_and_of_each_radix_part():
    """With two, a menu in a dialog would not know of the dialog."""
    paths = json.loads((Path(__file__).parent.parent / "package-lock.json").read_bytes())["packages"]
    names = [path.rpartition("node_modules/")[2] for path in paths]
    shared = [name for name in names if name in ("react", "react-dom") or name.startswith("@radix-ui/")]
    assert "@radix-ui/react-dismissable-layer" in shared
    assert sorted(shared) == sorted(set(shared))
