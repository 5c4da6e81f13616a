"""Sealed rooms, their offers, and what a relic does to a line."""

from dataclasses import replace
from itertools import combinations

import pytest

from balance.casual import Casual
from balance.playthrough import Playthrough
from game.content import load_content
from game.content.checks import problems
from game.content.effects import Effects
from game.content.story import RELICS_OFFERED
from game.idle import try_move
from game.idle.forecast import look_ahead
from game.lifecycle import carry_on, new_run
from game.refusals import Reason
from game.systems.mine import rooms
from game.systems.siege import maw
from game.units import DAY, HP, WHOLE
from tests.support import games

CONTENT = load_content()
FIRST, SECOND, *_, LAST = CONTENT.rooms


def at_the_floor(game):
    game.run.days_survived = 80
    games.sink_shaft(game, 341)
    return game


def open_all(game):
    while room := rooms.openable_room(game):
        games.act(game, rooms.open_room, room)
    return [key for offer in game.save.relics.offers.values() for key in offer]


def offering(game, *relics):
    game.save.relics.offers[FIRST] = list(relics)
    return game


def next_line(game, seed):
    games.act(game, new_run.reset_for_new_run, games.seeds(seed))
    return at_the_floor(game)


def test_a_door_needs_both_its_depth_and_its_day():
    game, depth = games.at_peace(), rooms.depth(CONTENT, FIRST)
    day = CONTENT.rooms[FIRST].first_day
    for game.run.depth_reached, game.run.days_survived in ((depth - 1, day), (depth, day - 1)):
        assert games.refusal(game, rooms.open_room, FIRST).reason is Reason.NO_ROOM

    game.run.days_survived = day
    games.act(game, rooms.open_room, FIRST)

    assert game.profile.pages_found == [FIRST]
    assert game.profile.relics_found == game.save.relics.offers[FIRST]


def test_rooms_open_from_the_top_down_and_only_once():
    game = at_the_floor(games.started())
    assert games.refusal(game, rooms.open_room, SECOND).reason is Reason.NO_ROOM

    games.act(game, rooms.open_room, FIRST)

    assert games.refusal(game, rooms.open_room, FIRST).reason is Reason.NO_ROOM
    assert not rooms.all_opened(game)


def test_a_line_can_read_every_page_and_leave_every_choice_waiting():
    game = at_the_floor(games.started())
    before = game.mods

    offered = open_all(game)

    assert rooms.all_opened(game)
    assert rooms.awaiting_choice(game) == list(CONTENT.rooms)
    assert len(set(offered)) == 3 * len(CONTENT.rooms)
    assert games.reloaded(game).mods == before


def test_the_line_keeps_one_from_a_room_with_its_price_and_so_do_its_heirs():
    game = offering(games.started(), "engines_heart", "music_box")
    relic = CONTENT.relics["engines_heart"]

    games.act(game, rooms.keep, "engines_heart")

    for other in ("music_box", "engines_heart", "mud_pie", "nonsense"):
        assert games.refusal(game, rooms.keep, other).reason is Reason.NO_RELIC
    games.fall(game)
    games.act(game, carry_on.continue_as_relative)
    mods = games.reloaded(game).mods
    assert (mods.pace["kiln"], mods.bite) == (relic.gift.pace["machines"], relic.price.bite)
    assert not next_line(game, 2).save.relics.kept


def test_newcomers_on_one_harrow_are_offered_the_same_whatever_their_luck():
    ours, theirs, strangers = (at_the_floor(games.started(seed)) for seed in (1, 1, 2))
    theirs.save.seeds.luck += 1

    assert open_all(ours) == open_all(theirs) != open_all(strangers)


def test_a_deed_adds_a_relic_to_the_pool_and_leaves_an_open_offer_as_it_was():
    game = games.started()
    game.run.days_survived, game.run.depth_reached = 30, 70
    offered = open_all(game)
    deed = CONTENT.relics["felt_hammer"].unlocked_by
    assert "felt_hammer" not in rooms.unlocked_relics(game)

    game.profile.lifetime[deed.of] = deed.at_least

    assert "felt_hammer" in rooms.unlocked_relics(game)
    assert game.save.relics.offers[FIRST] == offered


@pytest.mark.parametrize("seed", range(20))
def test_a_second_line_finds_two_in_five_of_its_offers_new(seed):
    """Even with only the deeds of depth and days."""
    game = at_the_floor(games.started(seed))
    first = open_all(game)

    second = open_all(next_line(game, seed + 100))

    assert len(set(second)) == len(first)
    assert len(set(second) - set(first)) >= 0.4 * len(second)


def test_a_sealed_line_passes_on_one_relic_once_in_place_of_the_next_lines_first():
    game = offering(games.started(), "milk_tooth")
    assert rooms.leave_heirloom(game) is None
    games.act(game, rooms.keep, "milk_tooth")
    assert games.refusal(game, rooms.leave_heirloom, "mud_pie").reason is Reason.NO_RELIC
    rooms.leave_heirloom(game)
    next_line(game, 2)  # given up before any room, so the relic waits

    offered = open_all(next_line(game, 3))
    games.act(game, rooms.keep, "milk_tooth")

    assert (offered[0], offered.count("milk_tooth"), len(offered)) == ("milk_tooth", 1, 16)
    assert FIRST not in rooms.awaiting_choice(game)
    assert len(open_all(next_line(game, 4))) == 15


def test_the_forecast_shown_for_a_relic_is_the_one_that_keeping_it_gives():
    game = offering(games.started(), "iron_acorn", "pawn_ticket", "music_box")
    games.away(game, 7 * DAY)
    game.save.forecast = look_ahead(game)

    shown = try_move.relic_forecasts(game, FIRST)

    assert list(shown)[-1] == "iron_acorn", "the first button must not hasten the end"
    for relic, forecast in shown.items():
        kept = games.clone(game)
        games.act(kept, rooms.keep, relic)
        assert look_ahead(kept) == forecast != game.save.forecast


@pytest.mark.parametrize("seed", range(3))
def test_no_first_offer_can_be_three_ways_to_die_sooner(seed):
    play = Playthrough(Casual(), seed, CONTENT)
    play.until(CONTENT.rooms[FIRST].first_day - 3)
    play.renew_forecast()
    pool = [key for key, relic in CONTENT.relics.items() if relic.can_be_in_room(1)]

    shown = try_move.relic_forecasts(offering(play.game, *pool), FIRST)

    sooner = [key for key in pool if shown[key].death_at < play.game.save.forecast.death_at]
    assert len(sooner) < RELICS_OFFERED


def unaided():
    """What hinders the Maw free of lots, or for lots that another relic on the list pays."""

    def wares(relic, side):
        amounts = [getattr(deal, side) for deal in relic.gift.at_dawn]
        return {ware for each in amounts for ware, amount in each.items() if amount.lots}

    def hinders(gift):
        daily = (deal.wall or deal.drives_off_seconds or deal.forgets for deal in gift.at_dawn)
        return gift.bite < WHOLE or any(daily)

    relics = CONTENT.relics.items()
    free = {ware: k for k, one in relics if not wares(one, "costs") for ware in wares(one, "gives")}
    paid = [key for key, one in relics if hinders(one.gift) and wares(one, "costs") <= free.keys()]
    return paid + [free[ware] for key in paid for ware in wares(CONTENT.relics[key], "costs")]


def test_no_five_relics_come_near_to_holding_the_maw_off_unaided():
    """Over twenty days, a line that does no work must lose a fifth of the usual bite or more."""
    for relics in combinations(unaided(), len(CONTENT.rooms)):
        game, usual, lost = games.started(), 0, 0
        game.save.relics.kept = dict(zip(CONTENT.rooms, relics, strict=True))
        game.save.omens.first_day, game.save.maw.bite = 999, 50_000
        game.refresh_modifiers()
        maw.sync_fronts(game)
        for front in game.save.maw.fronts:
            front.walk_seconds = 0
        for _ in range(20):
            games.set_stores(game, 300, 400)
            for front in game.save.maw.fronts:
                front.gate_hp = 10**9 * HP
            usual += game.save.maw.bite * HP
            lost += games.away(game, DAY).gate_damage
        assert not game.run.is_dead
        assert lost >= usual / 5, (relics, lost / usual)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"price": Effects()}, "both a gift and a price"),
        ({"gift": games.effects(wall_hp=100)}, "more than plain modifiers"),
        ({"rooms": (3, 6)}, "a first and a last"),
    ],
)
def test_a_relic_that_breaks_a_promise_is_refused_by_name(change, fault):
    relics = CONTENT.relics | {"mud_pie": replace(CONTENT.relics["mud_pie"], **change)}

    (told,) = problems(replace(CONTENT, relics=relics))

    assert told.startswith("relics.toml: mud_pie")
    assert fault in told


def test_too_few_relics_to_fill_every_room_are_refused():
    few = dict(list(CONTENT.relics.items())[:12])

    assert any(LAST in told for told in problems(replace(CONTENT, relics=few)))
