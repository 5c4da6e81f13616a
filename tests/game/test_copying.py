from dataclasses import dataclass, fields, is_dataclass

import pytest

from game.lifecycle.carry_on import continue_as_relative
from game.state.codec import copy_profile, copy_run
from game.state.copying import copier
from tests.support.games import act, fall, late


def changeable_parts(value):
    if is_dataclass(value):
        parts = [getattr(value, field.name) for field in fields(value)]
    elif isinstance(value, list | dict):
        parts = value.values() if isinstance(value, dict) else value
    else:
        return set()
    return {id(value)}.union(*map(changeable_parts, parts))


def test_a_copy_is_equal_and_shares_nothing_that_can_change():
    game = late()
    act(fall(game), continue_as_relative)
    fall(game)

    for original, copy in (game.save, copy_run), (game.profile, copy_profile):
        copied = copy(original)
        assert copied == original
        assert not changeable_parts(copied) & changeable_parts(original)


@pytest.mark.parametrize("kind", [set[int], tuple[list[int], int], bytearray])
def test_a_field_that_would_be_shared_by_mistake_is_refused(kind):
    @dataclass
    class Record:
        part: kind

    with pytest.raises(TypeError):
        copier(Record)
