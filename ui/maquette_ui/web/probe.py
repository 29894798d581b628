"""Finds out whether a page in the sandbox is really drawn."""

import json
from contextlib import closing

from maquette.drafts.versions import Bundle
from maquette.errors import MaquetteError
from maquette.host.program import Program
from maquette_ui.web.renderer import HiddenRenderer

COLOUR = "#008000"
_SCRIPT = """
const fails = (attempt) => { try { attempt(); return false; } catch { return true; } };
const found = { webgl: WEBGL, confined: fails(() => parent.document) && origin === "null" };
document.getElementById("root").textContent = JSON.stringify(found);
"""


def probe(renderer: HiddenRenderer, *, webgl: bool) -> dict[str, bool]:
    """Blocks."""
    script = _SCRIPT.replace(
        "WEBGL", '!!document.createElement("canvas").getContext("webgl")' if webgl else "false"
    )
    program = Program("", 0, Bundle("probe", script, f"html {{ background: {COLOUR} }}", {}), bytes.fromhex)
    with closing(renderer.visit()) as visit:
        if (verdict := visit.mount(program, 0)).status != "ready":
            raise MaquetteError(verdict.message)
        # A busy machine can take a few looks to paint, and a colour profile can shift the colour.
        pixels = (visit.picture().pixelColor(300, 300) for _ in range(30))
        painted = any(each.green() > 64 + max(each.red(), each.blue()) for each in pixels)
    return {**json.loads(verdict.text), "painted": painted}
