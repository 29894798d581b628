from pathlib import Path


def test_generated_files_have_not_drifted(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "packaging")
    from generate import generated

    for path, text in generated():
        assert path.read_text("utf-8") == text, "Run packaging/generate.py"
