"""For each file, the computed styles that differ from real Tailwind 3's. Use files without the kit's components."""

import sys
from pathlib import Path

from maquette.workspace.events import Close
from tests.support.real_tailwind import compare
from tests.support.window import window

with window() as driver:
    for number, file in enumerate(sys.argv[1:]):
        driver.create(Path(file).read_text("utf-8-sig"), str(number))
        driver.wait_for_state("ready")
        found = compare(driver)
        driver.shell.desk.dispatch(Close())
        print(
            f"{file}: {found['elements']} elements, {len(found['differences'])} of {found['values']} values differ"
        )
        for difference in found["differences"][:3]:
            print(f"    {difference}")
