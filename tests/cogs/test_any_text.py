"""Whatever text reaches a parser of ours gives a value or a refusal."""

import json
from contextlib import suppress
from dataclasses import fields
from importlib import import_module
from pkgutil import iter_modules
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

import bot.routes
from bot.interactions.options import matching_choices
from bot.routes import Route, codec
from game.content import load_content
from game.lifecycle import harrow
from game.lookup import resolve, resolve_all
from game.refusals import Refusal
from tests.support import games
from tests.support.world import forge

CONTENT = load_content()
ROUTES = {
    name: kind
    for module in iter_modules(bot.routes.__path__, "bot.routes.")
    for name, kind in vars(import_module(module.name)).items()
    if isinstance(kind, type) and Route in kind.__mro__[1:]
    if not getattr(kind, "__abstractmethods__", None)
}

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
text = st.text(st.characters(exclude_categories=()), max_size=120)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | text
values = st.lists(scalars | st.lists(scalars, max_size=2), max_size=5).map(json.dumps)


@seeded
@given(st.sampled_from(["", "1:0:", "٣:0:"]), st.sampled_from(sorted(ROUTES)), text | values)
def test_any_button_id(prefix, name, rest):
    owner, _ = codec.split(prefix + name + rest)
    assert owner in (None, 1)
    with suppress(codec.OutOfRange):
        route = codec.decode(name + rest, ROUTES)
        assert route is None or isinstance(route, Route)


@seeded
@given(text | st.text("0123456789abcdefghjkmnpqrstvwxyzOILßﬀ- `", min_size=9, max_size=12))
def test_any_harrow_code(typed):
    with suppress(Refusal):
        terrain, challenges = harrow.decode(CONTENT, typed)
        assert 0 <= terrain < harrow.TERRAINS
        assert set(challenges) <= CONTENT.challenges.keys()


@seeded
@given(st.lists(text | st.sampled_from(["Iron Ore", "two fronts", ",", " · ", " ×4"])).map("".join))
def test_any_typed_name(typed):
    offered = matching_choices(
        typed, ((key, entry.name, "") for key, entry in CONTENT.materials.items())
    )
    assert {choice.value for choice in offered} <= CONTENT.materials.keys()
    with suppress(Refusal):
        assert resolve(typed, CONTENT.materials) in CONTENT.materials
    with suppress(Refusal):
        assert set(resolve_all(typed, CONTENT.challenges)) <= CONTENT.challenges.keys()


ODD = {
    "int": [0, -1, 1, 7, 2**31, 2**63 - 1, -(2**63) + 1],
    "bool": [True, False],
    "str": ["", "x", "stone", "kiln", "east", "{0}"],
}


async def test_no_handler_breaks_on_odd_values_in_a_well_formed_id(world, alice):
    """An apology is logged as an error, which fails the test."""
    random, game = Random(1), games.late()
    await alice.plant(game)

    def odd(field):
        kinds = [kind for kind in ODD if kind in str(field.type)]
        if kinds:
            return random.choice(ODD[kinds[0]])
        return random.choice([*field.type]) if isinstance(field.type, type) else None

    for kind in world.bot.router.routes.values():
        own = [field for field in fields(kind) if field.name not in ("terms_hash", "selected")]
        for _ in range(2 if own else 0):
            route = kind(**{field.name: odd(field) for field in own})
            if hasattr(route, "with_terms_hash"):
                try:
                    route = route.with_terms_hash(await alice.game())
                except Refusal:
                    route = kind(**{**vars(route), "terms_hash": "any"})
            assert (await forge(alice, codec.encode(route))).embeds
