import pytest

from bot.screens.home.panel import CHOICE_EXPIRED
from game.lifecycle import harrow
from game.state.run import Cause
from tests.support import games


async def test_with_nothing_to_lose_a_run_starts_at_once(alice):
    await alice.command("newrun", calling="Mason", challenges="Two Fronts, black_rot")

    run = (await alice.game()).run
    assert (run.calling, run.challenges) == ("mason", ["black_rot", "two_fronts"])
    assert not run.tutorial_clock_frozen


async def test_a_run_is_set_up_by_menus_with_every_challenge(world, alice):
    table = world.bot.content.challenges
    page = await alice.choose(await alice.command("newrun"), *(c.name for c in table.values()))
    await alice.press(await alice.choose(page, "Engineer"), "Start the run")

    run = (await alice.game()).run
    assert (run.calling, run.challenges) == ("engineer", list(table))


@pytest.mark.parametrize("fallen", [False, True], ids=["living", "with an heir"])
async def test_a_line_that_could_go_on_is_not_ended_without_asking(alice, fallen):
    game = games.started(calling="miner")
    await alice.plant(games.fall(game) if fallen else game)

    question = await alice.command("newrun", calling="hunter")
    assert "ends that line for good" in question.text
    assert (await alice.game()).run.run_uuid == game.run.run_uuid

    await alice.press(question, "Abandon")
    after = await alice.game()
    assert after.run.calling == "hunter"
    causes = [row.cause for row in after.profile.top_runs]
    assert causes == [Cause.MAW_BREACH if fallen else Cause.ABANDONED]


async def test_the_second_of_two_confirmations_changes_nothing(alice):
    await alice.plant(games.started())
    first, second = [await alice.command("newrun", calling="miner") for _ in range(2)]
    await alice.press(first, "Abandon")
    await alice.command("dig")
    run = (await alice.game()).run

    reply = await alice.press(second, "Abandon")

    assert CHOICE_EXPIRED in reply.text
    assert run.villager_name in reply.text
    assert (await alice.game()).run.run_uuid == run.run_uuid


async def test_a_start_button_that_warned_of_nothing_cannot_end_what_was_dug_since(alice):
    page = await alice.command("newrun")
    await alice.command("dig")

    assert CHOICE_EXPIRED in (await alice.press(page, "Start the run")).text
    assert (await alice.game()).run.blocks_mined


async def test_the_harrow_on_a_profile_gives_a_friend_the_same_world_but_not_the_luck(alice, bob):
    await alice.command("newrun", calling="miner", challenges="brittle_world ravenous_maw")
    hers = await alice.game()
    code = harrow.code(hers)
    assert code in (await bob.command("profile", player=alice)).text

    page = await bob.command("newrun", harrow=f" {code.lower()} ")
    await bob.press(page, "Start the run")

    his = await bob.game()
    assert harrow.code(his) == code
    assert his.save.seeds.luck != hers.save.seeds.luck


async def test_the_same_terrain_can_be_kept_without_typing_a_code(alice):
    game = games.started(seed=77)
    await alice.plant(game)

    await alice.press(
        await alice.press(await alice.command("newrun"), "Keep my terrain"), "Abandon"
    )

    after = await alice.game()
    assert after.run.run_uuid != game.run.run_uuid
    assert after.save.seeds.terrain == 77


@pytest.mark.parametrize(
    ("option", "told"),
    [
        ({"harrow": "AAAAA-AAAAA"}, "not a Harrow code"),
        ({"challenges": "black_rot, two fonts"}, "Did you mean **Two Fronts**"),
        ({"calling": "minor"}, "Did you mean **Miner**"),
    ],
)
async def test_a_slip_is_refused_with_its_cause_and_the_run_is_kept(alice, option, told):
    await alice.plant(games.started())

    reply = await alice.command("newrun", **{"calling": "miner", **option})

    assert reply.private
    assert told in reply.text
    assert (await alice.game()).run.run_uuid == games.seeds().uuid


async def test_autocomplete_adds_a_challenge_to_those_already_typed(alice):
    offered = await alice.autocomplete("newrun", "challenges", "Two Fronts, bla")
    assert list(offered.values()) == ["Two Fronts, Black Rot"]
