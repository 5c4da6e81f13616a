import math
from contextlib import suppress

import pytest
from discord import AppCommandOptionType
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.demo import slash
from bot.demo.controls import InputError
from bot.demo.player import DemoPlayer, SkipCommand

ALICE, BOB, GENERAL = object(), object(), object()
ENTITIES = {
    AppCommandOptionType.user: {"alice": ALICE, "bob": BOB},
    AppCommandOptionType.channel: {"general": GENERAL},
    AppCommandOptionType.role: {"Admin": object()},
}
TYPES = {"string": str, "integer": int, "number": float, "boolean": bool}
ODD_VALUES = ["3", "-1", "0.5", "nan", "inf", "1e999", "9" * 5000, "true", "bob", '""', "\ud800"]


@pytest.fixture
async def commands(world):
    skips = SkipCommand()
    return DemoPlayer(world, skips).commands | {"skip": skips.command}


def parsed(line, commands):
    command, typed = slash.split(line, commands)
    return command, slash.values(command, typed, ENTITIES)


def lines_for(command):
    names = st.sampled_from([f"{option.display_name}:" for option in command.parameters] or [""])
    pair = st.tuples(names | st.text(" :=aé"), st.sampled_from(ODD_VALUES) | st.text()).map("".join)
    return st.lists(pair, max_size=3).map(lambda it: " ".join([f"/{command.qualified_name}", *it]))


def test_any_text_gives_a_command_with_values_of_the_declared_types_or_a_refusal(commands):
    @settings(max_examples=300, derandomize=True, deadline=None, database=None)
    @given(st.one_of(st.text(), *map(lines_for, commands.values())))
    def check(line):
        with suppress(InputError):
            command, values = parsed(line, commands)
            for option in command.parameters:
                value = values.pop(option.display_name, None)
                if value is None:
                    assert not option.required
                elif option.type in ENTITIES:
                    assert value in ENTITIES[option.type].values()
                else:
                    assert type(value) is TYPES[option.type.name]
                    assert not isinstance(value, float) or math.isfinite(value)
            assert values == {}

    check()


def test_a_member_is_found_by_name_and_a_stranger_is_refused(commands):
    assert parsed("/server hide:@Bob chronicle:here", commands)[1] == {
        "hide": BOB,
        "chronicle": GENERAL,
    }
    with pytest.raises(InputError, match="one of alice, bob"):
        parsed("/server hide:carol", commands)


@pytest.mark.parametrize("hours", ["nan", "inf", "1e999"])
def test_a_number_must_be_finite(commands, hours):
    with pytest.raises(InputError, match="must be a number"):
        parsed(f"/skip {hours}", commands)
