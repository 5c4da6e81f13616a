"""/hollow and /ritual."""

import pytest

from bot.screens.home.panel import CHOICE_EXPIRED
from game.durations import duration_text
from game.lifecycle import hollow
from game.systems.mine import ritual
from game.units import HP
from tests.support import games

SAFE, FATAL = {"risk": 0, "risk_per_chamber": 0}, {"risk": 1000}


@pytest.fixture
async def delver(world, alice, monkeypatch):
    """The ledge never gives way, and the drop always does."""
    for key, door in games.tuned(doors={"ledge": SAFE, "drop": FATAL}).doors.items():
        monkeypatch.setitem(world.bot.content.doors, key, door)
    game = games.started(content=world.bot.content)
    games.sink_shaft(game, 100)
    await alice.plant(game)
    return alice


async def at_the_stair(player):
    return await player.press(await player.command("hollow"), "Go down")


async def test_a_trip_is_one_message_and_banking_brings_the_loot_home(world, delver):
    stair = await at_the_stair(delver)
    game = await delver.game()
    loot, trip = hollow.door_options(game)[0].loot, game.rules.hollow.chamber_seconds
    assert "**0%** to bust" in stair.text
    assert f"{duration_text(trip)} away: the village will last" in stair.text

    home = await delver.press(await delver.press(stair, "ledge"), "Bank")

    after = await delver.game()
    assert home.message.id == stair.message.id
    assert after.save.inventory == loot
    assert after.save.clock.seconds == game.save.clock.seconds + trip
    assert home.text.index("You climbed out") < home.text.index("While you were away")
    assert "Go down" not in (await delver.command("hollow")).buttons


async def test_a_bust_drops_the_loot_and_still_costs_the_days(delver):
    stair = await at_the_stair(delver)
    before = await delver.game()

    home = await delver.press(await delver.press(stair, "ledge"), "drop")

    after = await delver.game()
    assert "Dropped in the dark" in home.text
    assert not after.save.inventory
    assert after.save.clock.seconds - before.save.clock.seconds == hollow.seconds_away(after, 2)


async def test_a_trip_that_the_village_will_not_last_says_so_and_ends_at_a_grave(delver):
    def besiege(game):
        front = game.save.maw.fronts[0]
        front.walk_seconds, front.gate_hp = 600, HP

    await delver.edit(besiege)
    stair = await at_the_stair(delver)
    assert "the village will not last" in stair.text

    home = await delver.press(await delver.press(stair, "ledge"), "Bank")

    assert "came home to a grave" in home.text
    assert not (await delver.press(home, "Carry on")).private
    assert (await delver.game()).run.generation == 2


async def test_a_button_for_a_chamber_or_a_trip_that_has_passed_shows_the_present(delver):
    stair = await at_the_stair(delver)
    old_door, old_way_out = await delver.command("hollow"), await delver.command("hollow")
    chamber = await delver.press(stair, "ledge")

    reply = await delver.press(old_door, "drop")
    assert CHOICE_EXPIRED in reply.text
    assert "chamber 1 of" in reply.text

    await delver.press(chamber, "Bank")
    assert "sealed" in (await delver.press(old_way_out, "Turn back")).text
    assert (await delver.game()).save.hollow.trips == 1


async def test_an_open_trip_blocks_work_and_keeps_through_an_absence(world, delver):
    chamber = await delver.press(await at_the_stair(delver), "ledge")
    assert "Black Hollow" in (await delver.command("gather")).text
    await world.skip_days(8)

    assert "You climbed out" in (await delver.press(chamber, "Bank")).text
    assert not (await delver.game()).run.is_dead


async def test_a_trip_outlives_a_restart(world, alice):
    await alice.plant(games.late())
    stair = await at_the_stair(alice)
    await world.restart()

    assert "turned back" in (await alice.press(stair, "Turn back")).text


async def test_neither_gamble_is_offered_before_it_is_earned(alice):
    await alice.plant(games.started())

    for command, reason in (("hollow", "dig to"), ("ritual", "build an Astrolabe")):
        reply = await alice.command(command)
        assert reason in reply.text
        assert reply.buttons == ["Panel"]


async def test_the_ritual_asks_first_and_one_answer_holds_one_ritual(alice):
    game = games.late()
    await alice.plant(game)
    gold = game.save.inventory["gold"] - ritual.price(game)["gold"]

    question, twin = await alice.command("ritual"), await alice.command("ritual")
    assert (await alice.game()).run.astrolabe_uses == 0
    await alice.press(question, "Hold the ritual")
    await alice.edit(lambda game: setattr(game.save.village, "ritual_days", 0))

    assert CHOICE_EXPIRED in (await alice.press(twin, "Hold the ritual")).text
    after = await alice.game()
    assert (after.run.astrolabe_uses, after.save.inventory["gold"]) == (1, gold)


async def test_a_death_during_a_trip_is_put_down_to_the_trip_and_not_to_its_loot(world, delver):
    def leave_the_gate_bare(game):
        game.save.maw.fronts[0].walk_seconds, game.save.maw.fronts[0].gate_hp = 0, HP

    await delver.edit(leave_the_gate_bare)
    chamber = await delver.press(await at_the_stair(delver), "ledge")
    await delver.edit(lambda game: game.save.hollow.expedition.loot.update(steel=500))
    await delver.press(chamber, "Bank")
    await world.skip(60)

    for shown in (await delver.command("status"), (await delver.dms())[-1]):
        (line,) = [line for line in shown.text.splitlines() if "would have prevented" in line]
        assert "staying home from Black Hollow. A trip of 1 chamber" in line
        assert "steel" not in line
