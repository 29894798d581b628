"""Ten prompts through the real window, answered by a real small model. Reports how many ended in a running app."""

import argparse
import time
from pathlib import Path

from maquette.agent.items import Edit
from maquette.settings import ModelChoice
from tests.evaluation.small_model import small_model
from tests.support.window import window

TURN_MS = 30 * 60_000
PROMPTS = [
    "a counter with a reset button",
    "a to-do list where I can add and remove items",
    "a tip calculator",
    "a stopwatch with start and stop",
    "a temperature converter between Celsius and Fahrenheit",
    "a login form with email and password",
    "a pricing page with three plans",
    "a button that rolls a die",
    "a text box that counts words and characters",
    "a profile card with a follow button",
]


def tell(driver, prompt):
    """Whether the turn changed the app, and a cold mount then found it ready."""
    began = time.monotonic()
    driver.say(prompt)
    driver.wait_for_turn(TURN_MS)
    items = list(driver.view.chat.log.items.values())
    edits = [item for item in items if isinstance(item, Edit) and item.revision]
    runs = bool(edits) and edits[-1].state == "ready"
    if runs:
        driver.wait_for_state("ready")
    shown = " ".join(
        (driver.in_app("document.body.innerText") if runs else getattr(items[-1], "text", "")).split()
    )
    seconds = time.monotonic() - began
    print(
        f"{'runs ' if runs else 'FAILS'} {seconds:4.0f} s, {len(edits)} edits  {prompt}: {shown[:110]}",
        flush=True,
    )
    return runs


def carry_on(driver):
    """The rest of the story: type in Monaco, publish, quit and reopen."""
    driver.press("Side by side")
    driver.type_over("export default", "window.typed = 1; export default")
    driver.wait(lambda: driver.in_app("window.typed"))
    driver.publish()
    driver.wait(lambda: driver.top_bar.standing.text() == "Published as version 1")
    driver.restart()
    driver.wait(lambda: driver.in_app("window.typed"))
    print("      edited in Monaco, published, and reopened", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="dev.py story", description=__doc__)
    parser.add_argument("--model", type=Path, help="a GGUF file to use instead of SmolLM2")
    parser.add_argument(
        "--screenshots", type=Path, help="a folder for a picture of each result, and its code"
    )
    arguments = parser.parse_args()
    model, running = arguments.model or small_model(), 0
    with window() as driver:
        driver.shell.services.models.use(ModelChoice(provider="builtin", model=str(model)))
        for number, prompt in enumerate(PROMPTS, 1):
            running += (runs := tell(driver, prompt))
            if arguments.screenshots:
                driver.window.grab().save(str(arguments.screenshots / f"{number:02}.png"))
                (arguments.screenshots / f"{number:02}.tsx").write_bytes(
                    (driver.draft / "App.tsx").read_bytes()
                )
            if runs and running == 1:
                carry_on(driver)
            driver.press("All apps")
            driver.wait(lambda: driver.shell.view is None)
    print(f"{running} of {len(PROMPTS)} prompts ended in an app that renders.")


if __name__ == "__main__":
    main()
