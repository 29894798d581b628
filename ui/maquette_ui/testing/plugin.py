"""pytest loads this for every project, so it imports nothing of Maquette until the fixture is wanted."""

import logging
import os
import re
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from maquette_ui.testing.driver import Driver

_DRIVER = pytest.StashKey["Driver"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--maquette-failures",
        default="maquette-failures",
        metavar="FOLDER",
        help="where a failed test's screenshot and console are saved",
    )


def pytest_collection_finish(session: pytest.Session) -> None:
    if any("maquette" in getattr(item, "fixturenames", ()) for item in session.items):
        from maquette_ui.web import chromium

        chromium.prepare()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and report.when == "call" and (driver := item.stash.get(_DRIVER, None)):
        folder = item.config.rootpath / str(item.config.getoption("--maquette-failures"))
        stem, console = re.sub(r"\W+", "-", item.nodeid).strip("-")[-150:], "\n".join(driver.console)
        folder.mkdir(parents=True, exist_ok=True)
        driver.window.grab().save(str(folder / f"{stem}.png"))
        (folder / f"{stem}.txt").write_text(console, "utf-8")
        report.sections.append(("Maquette", f"Screenshot and console: {folder / stem}.png, .txt\n{console}"))
    return report


@pytest.fixture
def maquette(
    request: pytest.FixtureRequest,
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
    caplog: pytest.LogCaptureFixture,
) -> Iterator[Driver]:
    """Maquette's real window, on a data folder of its own, with none of this computer's keys."""
    if not request.config.pluginmanager.hasplugin("pytest-qt"):
        pytest.fail("The maquette fixture needs pytest-qt: pip install pytest-qt", pytrace=False)
    import keyring
    from keyring.backends.fail import Keyring

    from maquette.agent.providers import SERVICES
    from maquette_ui.testing.driver import Driver

    for name in [name for service in SERVICES.values() for name in service.variables if name in os.environ]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(keyring.core, "_keyring_backend", Keyring())  # type: ignore[no-untyped-call]
    with ExitStack() as resources:
        driver = Driver(request.getfixturevalue("qtbot"), tmp_path / "maquette", resources)
        request.node.stash[_DRIVER] = driver
        yield driver
        del request.node.stash[_DRIVER]
        driver.quit()
    errors = [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "Maquette logged errors"
