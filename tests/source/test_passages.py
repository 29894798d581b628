import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maquette.errors import Refused
from maquette.source.elisions import check_whole
from maquette.source.passages import replaced

seeded = settings(derandomize=True, deadline=None, max_examples=300)
texts = st.text(" \t\n'’“\"ab{", max_size=30)
UNITS = st.sampled_from(["  ", "    ", "\t"])


@seeded
@given(texts, texts, texts)
def test_an_edit_is_refused_or_keeps_all_that_is_outside_its_passage(source, old, new):
    try:
        result = replaced("f", f"HEAD\n{source}\nTAIL", old, new)
    except Refused:
        return
    assert result.startswith("HEAD")
    assert result.endswith("TAIL")
    assert sum(map(result.count, "ab{")) == sum(source.count(c) - old.count(c) + new.count(c) for c in "ab{")


@seeded
@given(texts, texts, texts, texts)
def test_an_exact_match_is_replaced_exactly(before, old, after, new):
    assert replaced("f", f"{before}<{old}>{after}", f"<{old}>", new) == before + new + after


@seeded
@given(
    st.lists(st.integers(0, 4), min_size=3, max_size=8), UNITS, UNITS, st.booleans(), st.booleans(), st.data()
)
def test_a_loose_quote_keeps_the_files_own_conventions(depths, ours, theirs, plain, windows, data):
    def written(unit, mark, numbers, changed=None):
        return "\n".join(
            f"{unit * depths[n]}<p>It{mark}s line {n} {'new' if n == changed else 'old'}</p>" for n in numbers
        )

    every = range(len(depths))
    first = data.draw(st.sampled_from(every[:-1]))
    quoted = range(first, data.draw(st.sampled_from(every[first + 1 :])) + 1)
    changed, mark = data.draw(st.sampled_from(quoted)), "'" if plain else "’"
    old, new = (
        written(theirs, mark, quoted, n).replace("\n", "\r\n" if windows else "\n") for n in (None, changed)
    )
    assert replaced("f", written(ours, "’", every), old, new) == written(ours, "’", every, changed)


def test_new_lines_are_indented_as_the_file_is():
    source = "\t<ul>\n\t\t<li />\n\t</ul>\n"
    new = "<ul>\n  <li>\n    <b />\n  </li>\n</ul>\n"
    assert (
        replaced("f", source, "<ul>\n  <li />\n</ul>\n", new)
        == "\t<ul>\n\t\t<li>\n\t\t\t<b />\n\t\t</li>\n\t</ul>\n"
    )


def test_several_matches_are_refused_with_their_lines():
    with pytest.raises(Refused, match="at lines 1, 3"):
        replaced("f", "a()\nb()\na()\n", "a()", "c()")


def test_a_miss_gives_the_nearest_lines():
    source = (
        "".join(f"const filler{n} = {n};\n" for n in range(40)) + "<h1 className='big'>Welcome home</h1>\n"
    )
    with pytest.raises(Refused, match=r"41 \| <h1 className='big'>Welcome home"):
        replaced("f", source, "<h1>Welcome home</h1>", "")


@pytest.mark.parametrize(
    "comment",
    [
        "// ... rest of the code ...",
        "// rest of the component",
        "{/* ...existing code... */}",
        "// Rest of the code remains the same",
        "/* other styles unchanged */",
        "// ... keep existing code (handlers)",
        "// Previous imports stay the same",
        "// rest stays the same",
        "{/* Sections omitted for brevity */}",
        "// ...",
    ],
)
def test_a_placeholder_is_refused(comment):
    with pytest.raises(Refused, match="stands in for code"):
        check_whole("f", "code();\n" * 20, f"a();\n{comment}\nb();")
    check_whole("f", f"{comment}\na();", f"{comment}\nb();")


@pytest.mark.parametrize(
    "line",
    [
        "// The rest of the items are behind Show more",
        "const { a, ...rest } = props;",
        "  ...rest",
        "<p>Loading... the rest of the page</p>",
        "// Remove the existing timer",
        "// Keep the ratio the same",
        'const url = "https://example.com/...existing";',
    ],
)
def test_an_ordinary_comment_is_no_placeholder(line):
    assert check_whole("f", "", line) is None
