"""The apps that a new one can start from. Their files are in assets/templates."""

from maquette.bundle import BUNDLED
from maquette.errors import NotFound

FOLDER = BUNDLED / "assets" / "templates"
TEMPLATES = {
    "dashboard": ("Dashboard", "Figures and charts"),
    "landing-page": ("Landing page", "Features and prices"),
    "form-flow": ("Form flow", "Three validated steps"),
    "kanban": ("Kanban", "Cards that you drag"),
    "mobile-screen": ("Mobile screen", "A habit tracker"),
    "game": ("Small game", "Find the pairs"),
}


def template_files(name: str) -> dict[str, bytes]:
    if name != "blank" and name not in TEMPLATES:
        raise NotFound(f"There is no template called “{name}”. Choose one of: {', '.join(TEMPLATES)}.")
    root = FOLDER / name
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*.*")}
