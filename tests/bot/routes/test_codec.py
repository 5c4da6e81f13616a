from enum import StrEnum

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.routes import Home, Route, codec


class Front(StrEnum):
    EAST = "east"


class Sample(Route):
    name: str
    amount: int | None = None
    front: Front = Front.EAST
    picks: tuple[str, ...] = ()


KNOWN = {"Sample": Sample, "Home": Home}


@settings(derandomize=True, max_examples=50)
@given(st.text(max_size=5), st.none() | st.integers(0, 10**6), st.sampled_from([(), ("a:", "[")]))
def test_a_route_comes_back_from_its_id_as_it_went_in(name, amount, picks):
    route = Sample(name, amount, picks=picks)

    owner, text = codec.split(codec.custom_id(2**62, 24, route))

    assert (owner, codec.decode(text, KNOWN)) == (2**62, route)


def test_a_button_made_before_a_field_was_added_still_works():
    assert codec.decode('Sample["iron"]', KNOWN) == Sample("iron")


@pytest.mark.parametrize(
    "text",
    ["", "Gone[1]", "Sample", "Sample[", 'Sample["a","many"]', 'Sample["a",1,"north"]', "Home[1]"],
)
def test_a_garbled_id_means_nothing(text):
    assert codec.decode(text, KNOWN) is None


def test_a_route_too_long_for_discord_is_caught_before_it_is_sent():
    with pytest.raises(ValueError, match="does not fit"):
        codec.custom_id(1, 0, Sample("x" * 100))
