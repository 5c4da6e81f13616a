"""The panel's first button gets a player through, and the panel stays calm on the way."""

from game.lifecycle.manager import GameManager
from game.systems.digger import skills
from game.units import DAY
from tests.support import games


def first_button(shown):
    return next(control for control in shown.controls if not (control.value or control.disabled))


async def follow(player, most=60):
    """Press the first button of every screen until the panel has no more to ask."""
    shown = await player.command("status")
    for _ in range(most):
        if shown.buttons[0] == "Refresh":
            return shown
        assert len(shown.buttons) <= 8
        shown = await player.press(shown, first_button(shown))
    raise AssertionError(f"The first button goes round in circles: {shown}")


async def test_the_first_button_alone_hands_on_takes_perks_and_keeps_relics(alice):
    await alice.plant(games.late())

    panel = await follow(alice)

    game = await alice.game()
    assert "That is all for now" in panel.text
    assert panel.buttons.count("Refresh") == 1
    assert game.run.retirements == 1
    assert game.save.relics.kept
    assert game.save.training.perks
    assert not skills.open_perks(game)


async def test_perks_and_the_first_omen_each_wait_for_a_real_day_of_their_own(alice):
    game = games.started(calling="miner")
    games.act(game, skills.earn, "digging", game.rules.skills.node_xp[1])
    manager, met = GameManager(game), []
    for days in (7, 1, 0):  # The first omen is announced by day 7.
        await alice.plant(game)
        panel = await alice.command("status")
        if has_omen := "It is an omen" in panel.text:  # Its choice comes first.
            panel = await alice.press(panel, panel.buttons[0])
        met.append(("earned a perk" in panel.text, has_omen))
        game.save.maw.fronts[0].walk_seconds = 9 * DAY
        games.set_stores(game, 300, 400)
        manager.catch_up(days * DAY)
        manager.renew_forecast()

    assert met == [(False, False), (True, False), (True, True)]


async def test_a_warning_tells_of_handing_on_and_of_the_refuge(world, alice):
    game = games.late()
    game.save.maw.bite = 1_500_000
    for front in game.save.maw.fronts:
        front.walk_seconds = 5 * DAY
    GameManager(game).renew_forecast()
    await alice.plant(game)
    await alice.command("status")

    await world.skip_hours(29)

    warning = (await alice.dms())[-1]
    assert "is in danger" in warning.text
    assert {"Hand on…", "Refuge", "Pause"} <= {*warning.buttons}


async def test_an_ended_line_leads_with_its_ending_and_counts_down_to_nothing(alice):
    game = games.late()
    game.save.maw.breaches = len(game.rules.maw.retreat_seconds)
    await alice.plant(games.fall(game))

    last = await alice.command("status")

    assert game.content.endings[game.run.ending].name in last.embeds[0].description.split("\n\n")[1]
    for command in ("village", "calling"):
        assert "<t:" not in (await alice.command(command)).text


async def test_a_maw_that_is_drawn_off_each_dawn_makes_no_headline_by_coming_back(world, alice):
    game = games.late(challenges=())
    game.save.maw.fronts[0].walk_seconds = 0
    game.save.training.perks = [
        key
        for key, perk in game.content.perks.items()
        if any(deal.drives_off_seconds for deal in perk.effects.at_dawn)
    ]
    game.refresh_modifiers()
    await alice.plant(game)

    await world.skip_hours(13)

    assert game.save.training.perks
    assert (
        "The Maw reached" not in (await alice.press(await alice.command("status"), "Ledger")).text
    )
