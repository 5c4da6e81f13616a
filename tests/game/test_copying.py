from dataclasses import dataclass, fields, is_dataclass

import pytest

from game.lifecycle.carry_on import continue_as_relative
from game.state.copying import copy_record
from game.state.events import Event
from game.state.profile import Score
from game.state.run import Ancestor, Gravestone
from tests.support.games import act, fall, late


def changeable_parts(value):
    """The identity of each list, dict and record in a value, but for the records of the past."""
    if isinstance(value, Event | Ancestor | Gravestone | Score):
        return set()
    if isinstance(value, tuple):
        return set().union(*map(changeable_parts, value))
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

    for original in game.save, game.profile:
        copied = copy_record(original)
        assert copied == original
        assert not changeable_parts(copied) & changeable_parts(original)


@pytest.mark.parametrize("part", [{1}, bytearray(1)])
def test_a_field_that_would_be_shared_by_mistake_is_refused(part):
    @dataclass
    class Record:
        part: object

    with pytest.raises(AttributeError):
        copy_record(Record(part))
