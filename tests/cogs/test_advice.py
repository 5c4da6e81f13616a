"""What the screens advise can be done as worded, and does what they say."""

import pytest
from discord import ButtonStyle

from balance.casual import Casual
from balance.devoted import Devoted
from bot.screens.kit import advice
from bot.turns.turn import Turn
from game.grid import STRATUM_TILES
from game.idle.moves import THE_WALL, Move, Suggestion, Verb
from game.lifecycle.manager import GameManager
from game.state.run import Cause
from game.systems.digger import gathering
from game.units import HOUR
from tests.support import games
from tests.support.advice_audit import audit


def test_in_scripted_play_the_advice_does_what_it_shows():
    players = [(Casual(challenges=("ravenous_maw",)), 3), (Devoted(challenges=("two_fronts",)), 4)]
    players.append((Casual(), 5))  # Its relics make wall out of goods that run short.

    found = audit(players, one_in=3)

    assert found.counts["right sign"] > 100
    assert found.counts["a warning's button puts the death off"] > 10
    assert found.share("to last buys 80% of the best") >= 0.9
    for check in (
        "not refused",
        "right sign",
        "within a quarter or 30 min",
        "a warning's button puts the death off",
    ):
        assert found.faults[check] == []


def doomed(**stock):
    """The Maw is 13 hours from a gate of nothing, and the digger has spent every shift."""
    game = games.started()
    games.act(game, gathering.gather, "wood", game.rules.shifts.max_saved)
    game.save.inventory = stock
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = 13 * HOUR, 1
    GameManager(game).renew_forecast()
    return game


async def test_a_warning_of_the_maw_offers_wall_even_as_the_water_runs_out(world, alice):
    game = doomed(stone=4)
    games.set_stores(game, water=5)
    GameManager(game).renew_forecast()
    await alice.plant(game)
    await world.skip_hours(2)
    (warning,) = await alice.dms()

    await alice.press(warning, "Raise wall")

    assert "raise 4 stone into the wall (about +" in warning.text
    assert (await alice.game()).save.forecast.death_at > game.save.forecast.death_at + HOUR


async def test_a_warning_says_so_when_no_press_would_help(world, alice):
    await alice.plant(doomed())
    await world.skip_hours(2)

    (warning,) = await alice.dms()

    assert "No one press can put this off." in warning.text
    assert warning.buttons[0] == "Pause"


async def test_the_obituary_names_the_blocks_that_would_have_held(alice):
    game = games.started()
    game.save.maw.bite = 20_000
    game.save.inventory = {"brick": 4, "steel": 24}
    await alice.plant(games.fall(game))

    assert "24 steel and 4 brick would have held about 1 d" in (await alice.command("status")).text


async def test_the_obituary_does_not_blame_a_few_bricks(alice):
    game = games.started()
    game.save.maw.bite = 20_000
    game.save.inventory = {"brick": 4}
    await alice.plant(games.fall(game))

    obituary = (await alice.command("status")).text

    assert "4 brick" not in obituary
    assert "the Maw ate 20,000 HP every 6 h" in obituary


async def test_the_obituary_of_thirst_names_the_idle_shifts_and_a_building_that_was_open(alice):
    await alice.plant(games.fall(games.started(), Cause.DEHYDRATION_AWAY))

    obituary = (await alice.command("status")).text

    assert "shifts would have bought about" in obituary
    assert "A well would have" in obituary


@pytest.mark.parametrize(
    ("typed", "hint", "button"),
    [
        ("gold", "first get a copper pick, then dig for it in the Limestone Shelf", "Workshop"),
        ("copper", "first build a kiln, then craft it in the workshop", "Workshop"),
        ("clay", "dig for it in the Loam", "Dig for clay"),
    ],
)
async def test_a_hint_names_a_way_that_is_open_or_what_opens_one(alice, typed, hint, button):
    await alice.plant(games.started())

    refusal = await alice.command("gather", what=typed)

    assert f"For {typed}, {hint}." in refusal.text
    assert refusal.buttons[0] == button


async def test_a_hint_does_not_send_the_digger_to_ground_that_is_gone(alice):
    game = games.started()
    game.save.world.dug = (1 << STRATUM_TILES) - 1
    await alice.plant(game)

    refusal = await alice.command("gather", what="clay")

    assert "first get a stone pick, then dig for it in the Stonebed" in refusal.text


async def test_digging_deeper_is_not_offered_for_a_depth_past_the_pick(alice):
    await alice.plant(games.started())

    refusal = await alice.command("build", machine="smelter")

    assert "That takes a better pick." in refusal.text
    assert "Dig deeper" not in refusal.buttons


async def test_a_metal_and_its_ore_that_both_wait_on_the_workshop_get_one_button(alice):
    await alice.plant(games.started())

    refusal = await alice.command("dig", goal="copper")

    assert refusal.buttons == ["Workshop", "Panel"]


@pytest.mark.parametrize("recipe", ["iron_pick", "gear"])
def test_a_pick_or_a_fuel_that_is_crafted_for_the_walls_sake_is_not_called_a_block(recipe):
    game = games.late()
    turn = Turn(1, game, None, game.save.forecast, 0, 0)
    idea = Suggestion(Move(Verb.CRAFT, recipe, 1), towards=THE_WALL)

    told = advice.for_suggestion(turn, advice.TO_LAST, idea, ButtonStyle.secondary)

    assert told.text.endswith(", for blocks to raise.")


def test_advice_to_build_names_the_fuel_that_goes_in_with_the_price():
    game = games.started()
    turn = Turn(1, game, None, game.save.forecast, 0, 0)

    def told(key):
        idea = Suggestion(Move(Verb.BUILD, key), cost={"wood": 15})
        return advice.for_suggestion(turn, advice.TO_GROW, idea, ButtonStyle.secondary).text

    assert "(15 wood; then up to 3 wood to fuel it)" in told("shelter")  # 3 loads of 1 wood.
    assert "(15 wood)" in told("silo")
