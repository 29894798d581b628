import pytest

from maquette.build.compile import module_flags
from maquette.source.closer import closed

TRICKY = r"""import { useState } from "react";
interface Props { label?: string; pick?(a?: number): void }
const same = <T,>(value: T) => value, pattern = /[<"'`(/]+/g, half = 4 / 2 < 3;
// A <comment> with an apostrophe: it's
const rows = [{ icon: <b>One</b>, size: half ? 1 : 2 }, { icon: null }];
function Tag({ label }: Props) {
  try { return <i title='a > b' {...{ id: `x${label ?? `y${1}`}` }}>{label?.trim()}</i>; } catch { return null; }
}
export default function App() {
  const [open, setOpen] = useState<Array<string>>([]);
  switch (open.length) { case 9: return <hr />; }
  return (
    <main className="p-4 it's" onClick={() => open.length > 1 && setOpen([])}>
      Don't &amp; won't // stay text
      {/* <not> a tag */}
      {open.length ? (<>
        <Tag label="a" />
      </>) : open ? <p>Empty</p> : null}
      {rows.map((row, index) => { return <Ui.Row key={index} icon={<svg><path d="M0 0" /></svg>}>{row.icon} tail</Ui.Row>; })}
      <style>{`p { color: red }`}</style>
    </main>
  );
}
"""


def test_every_beginning_of_a_file_closes_into_code_that_compiles(studio):
    versions = {closed(TRICKY[:end]): end for end in range(len(TRICKY) + 1)}
    assert versions.pop(None) == TRICKY.index("One") - 1
    for version in versions:
        output = studio.esbuild.build(module_flags("App.tsx", version), version.encode()).result(30)
        assert output.code, version
    assert closed(TRICKY).split() == TRICKY.replace("  );\n}", ")}").replace("</main>\n", "</main>").split()


@pytest.mark.parametrize(
    ("source", "whole"),
    [
        ("const a = 1 < 2;", None),
        ("f(<p>Half a wo", "f(<p>Half a wo</p>)\n"),
        ("f(<p>A &am", "f(<p>A </p>)\n"),
        ('f(<p>A<b className="fo', "f(<p>A</p>)\n"),
        ("f(<p>A{items.map(", "f(<p>A</p>)\n"),
        ("f(a ? <p>A</", "f(a ? <p>A</p> : null)\n"),
    ],
)
def test_the_cut_falls_where_the_markup_was_last_whole(source, whole):
    assert closed(source) == whole
