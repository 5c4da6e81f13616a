import pytest

from game.lifecycle.callings import choose_calling
from game.state.run import Ancestor, Cause
from game.systems.digger import graves, skills
from tests.support import games


def fallen(cause=Cause.MAW_BREACH, *, landmark=False, **options):
    game = games.started(**{"calling": "mason", **options})
    games.stock(game, stone=100)
    if landmark:
        games.place(game, game.content.callings["mason"].landmark)
    return games.fall(game, cause)


async def test_a_digger_left_alone_is_warned_mourned_and_succeeded(world, alice):
    await alice.command("dig")
    await alice.command("calling", calling="miner")
    founder = (await alice.game()).run.villager_name
    await world.skip_days(7)

    warning, death = await alice.dms()
    assert "Left alone" in warning.text
    assert {"Pause", "No DMs"} < {*warning.buttons}
    assert f"{founder} has fallen" in death.text
    assert "What would have prevented it" in death.text
    assert [*death.files] == ["run-card.png"]
    assert death.buttons == ["Carry on", "Change calling", "No DMs"]

    heir = await alice.press(death, "Carry on")
    assert "second of the line" in heir.text
    assert "Left alone" in heir.text
    assert "2 generations" in (await alice.command("lineage")).text


async def test_the_warnings_button_puts_the_death_off(world, alice):
    game = games.started()
    games.stock(game, stone=30)
    await alice.plant(game)
    foretold = game.save.forecast.death_at
    await world.skip(foretold - 3600)

    (warning,) = await alice.dms()
    await alice.press(warning, warning.controls[0])

    assert ((await alice.game()).save.forecast.death_at or 2 * foretold) > foretold


@pytest.mark.parametrize(
    ("cause", "remedy"),
    [
        (Cause.MAW_BREACH, "**Brace** would have bought"),
        (Cause.STARVATION_AWAY, "it:** food."),
        (Cause.STARVATION_DEHYDRATION_AWAY, "it:** food and water."),
    ],
)
async def test_the_death_screen_says_what_would_have_prevented_it(alice, cause, remedy):
    await alice.plant(fallen(cause))

    shown = await alice.command("status")

    assert remedy in shown.text
    assert "Nearest unlock" in shown.text
    assert [*shown.files] == ["run-card.png"]


async def test_an_ended_line_offers_a_new_run_and_no_heir(alice):
    await alice.plant(fallen(challenges=["lone_villager"]))

    assert (await alice.command("status")).buttons == ["New run", "Run card", "Lineage", "Codex"]
    assert "The line has ended" in (await alice.command("carryon")).text


async def test_a_classless_line_is_not_offered_a_change_of_calling(alice):
    await alice.plant(fallen(calling="none"))

    assert "The heir will be" not in (await alice.command("calling", calling="none")).text
    assert (await alice.command("status")).buttons == ["Carry on", "Lineage"]


async def test_an_old_carry_on_button_does_not_send_the_next_heir(alice):
    await alice.plant(fallen())
    old = await alice.command("status")
    await alice.command("carryon")
    await alice.edit(games.fall)

    shown = await alice.press(old, "Carry on")

    run = (await alice.game()).run
    assert (run.generation, run.is_dead) == (2, True)
    assert "That choice has passed" in shown.text


async def test_an_old_first_choice_does_not_switch_the_heirs_calling(alice):
    old = await alice.command("calling")
    await alice.command("calling", calling="mason")
    await alice.edit(games.fall)

    await alice.press(old, "Hunter")

    assert (await alice.game()).run.calling == "mason"


@pytest.mark.parametrize(("command", "generation"), [("calling", 1), ("carryon", 2)])
async def test_a_landmark_is_lost_only_after_asking(alice, command, generation):
    await alice.plant(fallen(landmark=True))

    asked = await alice.command(command, calling="Hunter")
    game = await alice.game()
    assert (game.run.calling, game.run.generation, len(game.save.machines)) == ("mason", 1, 1)

    done = await alice.press(asked, "Become a Hunter")
    game = await alice.game()
    assert (game.run.calling, game.run.generation, game.save.machines) == ("hunter", generation, {})
    assert "The old calling's landmark is left behind" in done.text


async def test_the_calling_is_changed_by_buttons_alone(alice):
    await alice.plant(fallen())
    shown = await alice.command("status")
    for label in ("Change calling", "Steward", "Send"):
        shown = await alice.press(shown, shown.buttons[0] if label == "Send" else label)

    game = await alice.game()
    assert (game.run.calling, game.save.lineage[0].calling) == ("steward", "mason")


async def test_looking_at_another_calling_costs_nothing_until_the_heir_is_sent(alice):
    await alice.plant(fallen(landmark=True))
    before = await alice.game()
    shown = await alice.command("status")
    for label in ("Change calling", "Steward", "Change calling", "Hunter"):
        shown = await alice.press(shown, label)

    assert "The heir will be a Hunter" in shown.text
    assert "is then lost for good" in shown.text
    game = await alice.game()
    assert (game.run, game.save.machines) == (before.run, before.save.machines)

    await alice.press(await alice.press(shown, "Change calling"), "Carry on as a Mason")
    game = await alice.game()
    assert (game.run.calling, game.run.generation, len(game.save.machines)) == ("mason", 2, 1)


async def test_an_heir_who_is_sent_with_a_new_calling_leaves_the_landmark(alice):
    await alice.plant(fallen(landmark=True))
    shown = await alice.press(await alice.command("calling"), "Hunter")

    await alice.press(shown, "Carry on")

    game = await alice.game()
    assert (game.run.calling, game.run.generation, game.save.machines) == ("hunter", 2, {})


async def test_a_death_dm_keeps_its_notice_and_run_card_whatever_is_pressed(world, alice):
    await alice.command("calling", calling="miner")
    await world.skip_days(7)
    _, death = await alice.dms()

    for label in ("Change calling", "No DMs", "Carry on"):
        reply = await alice.press(death, label)
        _, kept = await alice.dms()
        assert reply.message.id != death.message.id
        assert (kept.text, kept.files) == (death.text, death.files)

    assert "second of the line" in reply.text
    assert (await alice.press(reply, "Refresh")).message.id == reply.message.id


@pytest.mark.parametrize(
    ("by_command", "has_played", "guided"),
    [(True, False, True), (True, True, False), (False, False, False)],
)
async def test_only_the_command_resumes_guidance_and_only_for_a_newcomer(
    alice, by_command, has_played, guided
):
    game = games.first_game()
    games.act(game, choose_calling, "miner")
    game.profile.has_played = has_played
    await alice.plant(games.fall(game))

    if by_command:
        shown = await alice.command("carryon")
    else:
        shown = await alice.press(await alice.command("status"), "Carry on")

    assert ("Step 1 of 5" in shown.text) is guided


async def test_a_perk_is_chosen_from_the_calling_screen(alice):
    game = games.started(calling="miner")
    games.act(game, skills.earn, "digging", game.rules.skills.node_xp[1])
    key, game.run.days_survived = skills.open_perks(game)[0], game.rules.skills.introduced_on_day
    await alice.plant(game)

    shown = await alice.press(await alice.command("calling"), game.content.perks[key].name)

    assert (await alice.game()).save.training.perks == [key]
    assert "earned a perk" not in shown.text


async def test_a_gravestone_is_opened_from_the_graveyard(alice):
    await alice.plant(fallen())
    await alice.command("carryon")
    before = await alice.game()
    stone = graves.recoverable(before, before.save.gravestones[0])["stone"]

    shown = await alice.press(await alice.command("lineage"), "Open gravestone")

    assert (await alice.game()).save.inventory["stone"] == before.save.inventory["stone"] + stone
    assert "Open gravestone" not in shown.buttons


async def test_a_line_of_500_opens_on_the_present_digger_and_pages_back(alice):
    game = games.started()
    game.save.lineage = [Ancestor(gen=gen, days=3 * gen) for gen in range(1, 500)]
    game.run.generation, game.run.days_survived = 500, 1500
    await alice.plant(game)

    last = await alice.command("lineage")
    assert "500th of the line" in last.text
    first = await alice.press(last, "First")
    assert "second of the line\n3 days · +0 m · no tally kept" in first.text


async def test_anothers_line_leaves_their_returns_unread_and_offers_no_actions(world, alice, bob):
    assert "has not dug" in (await alice.command("lineage", player=bob)).text
    await bob.plant(fallen())
    await bob.command("carryon")
    await bob.command("dig")
    await world.skip_hours(2)

    shown = await alice.command("lineage", player=bob)

    assert (await bob.game()).run.villager_name in shown.text
    assert "While you were away" not in shown.text
    assert shown.buttons == ["My line", "Panel"]
    assert "While you were away" in (await bob.command("status")).text
