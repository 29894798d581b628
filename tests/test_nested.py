import json

import pytest

from maquette import limits, nested
from maquette.agent import contract
from maquette.errors import Refused
from maquette.host.data import from_json
from maquette.source.fields import Content


def deep(levels):
    return "[" * levels + "1" + "]" * levels


def test_json_is_read_up_to_the_limit_and_no_further():
    assert nested.loads(deep(limits.JSON_LEVELS)) == json.loads(deep(limits.JSON_LEVELS))
    with pytest.raises(ValueError, match="more than 100 levels"):
        nested.loads(deep(limits.JSON_LEVELS + 1))


@pytest.mark.parametrize("levels", [2_000, 1_000_000])
@pytest.mark.parametrize("read", [Content, contract.read, lambda text: from_json(text.encode())])
def test_each_reader_refuses_deeper_json_and_says_why(read, levels):
    with pytest.raises(Refused, match="more than 100 levels"):
        read(f'{{"local": {{"key": {deep(levels)}}}}}')


def test_a_repeated_key_hides_no_depth_from_the_fields():
    with pytest.raises(Refused, match="more than 100 levels"):
        Content(f'{{"a": {deep(2_000)}, "a": 1}}')
