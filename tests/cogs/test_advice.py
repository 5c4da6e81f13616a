"""What an obituary or a refusal advises can be done as worded, and does what it says."""

import pytest

from game.grid import STRATUM_TILES
from game.state.run import Cause
from tests.support import games


async def test_the_obituary_says_what_brace_would_have_bought(alice):
    game = games.started()
    game.save.maw.bite = 20_000
    game.save.inventory = {"brick": 4, "steel": 24}
    await alice.plant(games.fall(game))

    assert "**Brace** would have bought about 1 d" in (await alice.command("status")).text


async def test_the_obituary_does_not_blame_a_few_bricks(alice):
    game = games.started()
    game.save.maw.bite = 20_000
    game.save.inventory = {"brick": 4}
    await alice.plant(games.fall(game))

    obituary = (await alice.command("status")).text

    assert "Brace" not in obituary
    assert "the Maw ate 20,000 HP every 6 h" in obituary


async def test_the_obituary_of_thirst_names_brace_and_a_building_that_was_open(alice):
    await alice.plant(games.fall(games.started(), Cause.DEHYDRATION_AWAY))

    obituary = (await alice.command("status")).text

    assert "**Brace** would have bought about" in obituary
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
