import pytest
from hypothesis import given
from hypothesis import strategies as st

from maquette.drafts.library import name_from
from maquette.drafts.text import merge, title_in

TEXTS = st.lists(st.sampled_from(["a\n", "b\n", "c\n", "\n", "d"]), max_size=8).map("".join)


@given(TEXTS, TEXTS)
def test_a_change_on_one_side_merges_to_that_side(base, changed):
    assert (
        merge(base, changed, base) == merge(base, base, changed) == merge(base, changed, changed) == changed
    )


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ('export const title = "Café";', "Café"),
        ("export const title: string = 'It\\'s'", "It's"),
        (
            '/*\nexport const title = "Old"\n*/\n// export const title = "No"\nexport const title = `New`',
            "New",
        ),
        ("export const title = `${name}`", None),
        ('const title = "Private"', None),
    ],
)
def test_the_title_is_read_from_the_source(source, title):
    assert title_in(source) == title


@pytest.mark.parametrize(
    ("prompt", "name"),
    [("Make me a tip calculator. Use blue.", "Tip calculator"), ("", "Untitled"), ("計" * 90, "計" * 40)],
)
def test_a_first_name_comes_from_the_prompt(prompt, name):
    assert name_from(prompt) == name
