import os
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from maquette import limits
from maquette.build import packets
from maquette.build.builder import Builder
from maquette.build.kit import kit
from maquette.build.production import production_script
from maquette.drafts.tree import Snapshot
from maquette.errors import MaquetteError, Stale
from tests.support.apps import build, showing


def importing(specifier):
    return f'\nimport thing from "{specifier}";\n' + showing("{thing}")


@pytest.mark.parametrize(
    ("specifier", "words"),
    [
        ("../app.json", "outside the draft"),
        ("./a/../../app.json", "outside the draft"),
        ("/etc/hostname", "outside the draft"),
        ("./.env", "dotfiles"),
        ("./soft", "symbolic link"),
        ("./folder/secret", "symbolic link"),
        ("./hard", "hard-linked"),
        ("./twin", "ambiguous"),
        ("./twn.ts", "Did you mean “twin.ts”"),
        ("left-pad", "not available"),
        ("moment", "nearest thing that Maquette ships is “date-fns”"),
        ("@mui/material", "“@/components/ui/*”"),
        ("react-icons/gi", "“react-icons/fi”"),
        ("@/components/ui/buton", "Did you mean “button”"),
        ("node:fs", "not available"),
        ("https://example.com/a.js", "on the internet"),
    ],
)
def test_an_import_that_is_not_plainly_the_drafts_fails_closed(app, tmp_path, specifier, words):
    root, secret = app.draft.folder.root, tmp_path / "secret.ts"
    secret.write_text('export default "leaked"')
    (root / "soft.ts").symlink_to(secret)
    (root / "folder").symlink_to(tmp_path)
    os.link(secret, root / "hard.ts")
    made = build(app, {"App.tsx": importing(specifier), "twin.ts": "1", "twin.js": "1", ".env": "leaked"})
    [problem] = made.diagnostics
    assert (problem.file, problem.line, problem.severity) == ("App.tsx", 2, "error")
    assert words in problem.message
    assert not any("leaked" in module.code for module in made.modules.values())


@pytest.mark.parametrize("call", ["import", "require"])
def test_an_import_put_together_at_run_time_reads_no_disk(app, studio, tmp_path, call):
    (tmp_path / "secret.json").write_text('"leaked"')
    path = "../" * 12 + str(tmp_path)[1:]
    made = build(app, {"App.tsx": f'{call}("{path}/" + name + ".json");' + showing("x")})
    assert not made.ok
    assert "written out in full" in made.diagnostics[0].message
    assert not made.modules["App.tsx"].compiled.imports.keys() - {"react/jsx-dev-runtime"}
    with pytest.raises(MaquetteError, match="written out in full"):
        production_script(studio.esbuild, made)


@pytest.mark.parametrize("rule", ['@import "../app.json";', "p { background: url(../app.json) }"])
def test_a_style_sheet_is_confined_too(app, rule):
    made = build(app, {"App.tsx": 'import "./a.css";' + showing("x"), "a.css": rule})
    assert "outside the draft" in made.diagnostics[0].message


def test_a_name_that_is_not_exported_is_an_error_with_a_suggestion(app):
    made = build(
        app,
        {"App.tsx": 'import { Crad } from "./a";' + showing("<Crad />"), "a.tsx": "export const Card = 1"},
    )
    assert made.diagnostics[0].message == "“./a” has no export called “Crad”. Did you mean “Card”?"


def test_a_file_that_is_not_utf8_says_so(app):
    assert "not UTF-8" in build(app, {"App.tsx": showing("é").encode("latin-1")}).diagnostics[0].message


def test_only_the_changed_module_is_compiled_again(app):
    first = build(app, {"App.tsx": importing("./a"), "a.ts": "export default 1"})
    second = build(app, {"a.ts": "export default 2"})
    assert second.modules["App.tsx"] is first.modules["App.tsx"]
    assert second.id != first.id
    assert build(app, {"a.ts": "export default 1"}).id == first.id


def test_callers_at_once_share_a_build_and_a_stale_request_is_refused(app):
    (app.draft.folder.root / "App.tsx").write_text(showing("x"))
    with ThreadPoolExecutor(8) as pool:
        builds = list(pool.map(lambda _: app.build()[1], range(8)))
    assert all(each is builds[0] for each in builds)
    with pytest.raises(Stale):
        app.build(revision=1)


def test_a_timed_out_build_is_not_cached(app, monkeypatch):
    monkeypatch.setattr(limits, "BUILD_SECONDS", 0)
    assert "took longer" in app.build()[1].diagnostics[0].message
    monkeypatch.undo()
    assert app.build()[1].ok


def test_a_killed_compiler_is_replaced(app, studio):
    assert app.build()[1].ok
    psutil.Process(studio.esbuild.pid).kill()
    assert build(app, {"App.tsx": showing("x")}).ok


def test_limits_are_diagnostics(app):
    long = build(app, {"App.tsx": importing("x" * 10_000)})
    assert len(long.diagnostics[0].message) == limits.DIAGNOSTIC_CHARACTERS
    heavy = build(app, {"App.tsx": importing("./a.png"), "a.png": bytes(limits.OUTPUT_BYTES + 1)})
    assert "50 MB" in heavy.diagnostics[0].message
    many = build(app, {f"{n}.ts": "1" for n in range(limits.SOURCE_FILES)})
    assert "2,000 source files" in many.diagnostics[0].message


def test_a_production_bundle_is_small_and_holds_no_path_of_the_machine(app, studio):
    made = build(app, {"App.tsx": 'import { Heart } from "lucide-react";' + showing("<Heart />")})
    script = production_script(studio.esbuild, made)
    assert len(script) < 300_000
    assert "bundled" not in script
    assert "jsxDEV" not in script


def test_every_package_can_be_bundled_for_production_from_the_kit_alone(app, studio):
    imports = "".join(
        f'import "{name}";' for name, module in kit().modules.items() if "#" not in module.chunk
    )
    used = 'import * as ui from "@/components/ui"; window.ui = ui;'
    assert "data-radix" in production_script(
        studio.esbuild, build(app, {"App.tsx": imports + used + showing("x")})
    )


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2**31) | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=10,
)


@given(st.integers(0, 2**30), st.booleans(), VALUES)
def test_packets_survive_the_wire(number, is_request, value):
    packet = packets.Packet(number, is_request, value)
    assert packets.decode(packets.encode(packet)[4:]) == packet


VERSIONS = {
    "App.tsx": [
        'import { a } from "./a"; export default () => <p>{a}</p>;',
        'import { a } from "./a"; export default () => <b>{a}</b>;',
        '\nimport { b } from "./a"; export default () => <p className="x dark:hidden">{b}</p>;',
        '\n\nimport { b } from "./a"; export default () => <i className="x dark:hidden">{b}</i>;',
        'import { Link } from "react-router-dom"; import "./a"; export default () => <Link />;',
        'import c from "./content.json"; export default () => c.here;',
        'import c from "./content.json"; export default () => c.gone;',
    ],
    "a.ts": ["export const a = 1", "export const a = 2", "export const b = 1", "export const a = ;", 'import "./a.css"; export const a = 1'],
    "a.css": ["p { color: red }", "p { color: blue }"],
    "content.json": ['{"here": 1}', '{"gone": 1}'],
}  # fmt: skip
EDITS = st.sampled_from([(path, text) for path, texts in VERSIONS.items() for text in texts])


@given(st.lists(EDITS, min_size=2, max_size=12))
@settings(deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
def test_a_build_after_any_edits_is_the_one_that_a_fresh_start_gives(studio, edits):
    def facts(made):
        return (
            made.diagnostics,
            made.styles,
            made.frame,
            {path: each.code for path, each in made.modules.items()},
        )

    builder = Builder(studio.esbuild)
    snapshot = Snapshot(0, {}, bytes).with_files(
        {path: texts[0].encode() for path, texts in VERSIONS.items()}
    )
    for path, text in edits:
        snapshot = snapshot.with_files({path: text.encode()})
        assert facts(builder.build(snapshot)) == facts(Builder(studio.esbuild).build(snapshot))


def test_a_typing_error_in_the_entry_does_not_cost_the_other_files_their_compiled_code(app):
    whole = importing("./a")
    before = build(app, {"App.tsx": whole, "a.ts": "export default 1"}).modules["a.ts"].compiled
    assert "a.ts" not in build(app, {"App.tsx": f"{whole} const"}).modules
    assert build(app, {"App.tsx": f"{whole} const b = 1"}).modules["a.ts"].compiled is before
