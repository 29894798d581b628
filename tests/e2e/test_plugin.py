import re
import subprocess
import sys
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "testing.md"
FAILING = """
def test_failing(maquette, tmp_path):
    (tmp_path / "Mine.tsx").write_text('console.warn("careful"); export default () => <button disabled>Go</button>')
    maquette.open(tmp_path / "Mine.tsx")
    maquette.by_text("Go").wait()
    maquette.timeout_ms = 1000
    maquette.by_role("button", "Go").click()
"""


def pytest_in(folder, text):
    folder.mkdir()
    (folder / "test_mine.py").write_text(text, "utf-8")
    return subprocess.run(
        [sys.executable, "-m", "pytest"], cwd=folder, capture_output=True, text=True, timeout=280
    ).stdout


def test_the_manuals_examples_pass_in_another_project_and_a_failure_leaves_evidence(tmp_path):
    examples = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    printed = pytest_in(project := tmp_path / "project", "\n".join([*examples, FAILING]))
    assert f"1 failed, {len(examples)} passed" in printed, printed
    assert "It is disabled" in printed
    picture, console = sorted((project / "maquette-failures").iterdir())
    assert (picture.read_bytes()[1:4], console.read_text()) == (b"PNG", "warn: careful")


def test_it_loads_nothing_until_it_is_used(tmp_path):
    test = "import sys\ndef test_light():\n    assert not {'maquette', 'PySide6.QtWebEngineCore'} & set(sys.modules)"
    assert "1 passed" in pytest_in(tmp_path / "project", test)
