"""/refuge, the panel's advice on it, and the end of a line."""

from bot.screens.home.panel import CHOICE_EXPIRED
from game.content import load_content
from game.lifecycle.manager import GameManager
from game.units import DAY
from tests.support import games

ENDINGS = load_content().endings


def late(below=0):
    game = games.late(challenges=())
    game.save.refuge.souls, game.save.refuge.halls = below, 4 if below else 0
    return game


def doomed(game):
    """The gate falls in an hour."""
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.layers, front.gate_hp = 3_600, [], 1
    game.save.standing_orders.materials, game.save.clock.day_seconds = [], 0
    GameManager(game).renew_forecast()
    return game


async def test_a_newcomer_is_told_where_the_refuge_can_be_cut(alice):
    page = await alice.command("refuge")

    assert "114 m down" in page.text
    assert "Cut a hall" not in page.buttons


async def test_a_hall_is_cut_filled_and_sealed_and_the_saved_are_on_the_board(world, alice):
    await alice.plant(late())
    page = await alice.press(await alice.command("refuge"), "Cut a hall")
    assert "no child is born" in page.text
    await alice.press(page, "Send them down")
    await world.skip(2 * DAY)
    below = (await alice.game()).save.refuge.souls
    asked = await alice.press(await alice.command("refuge"), "Seal the door…")
    assert "ends the line for good" in asked.text
    assert "will be left outside" in asked.text
    assert (await alice.export())["run"]["souls_saved"] == 0 < below
    notices = len(await alice.dms())

    last = await alice.press(asked, f"Seal it on {below} souls")

    await world.skip_hours(1)
    assert ENDINGS["sealed"].text in last.text
    assert "fall" not in last.text
    assert len(await alice.dms()) == notices
    assert (await alice.export())["run"]["souls_saved"] == below
    assert f"**{below} souls**" in (await alice.command("top", board="saved")).text
    assert f"{below} saved" in (await alice.command("profile")).text
    assert "door is sealed" in (await alice.command("dig")).text
    sealed = await world.rows("SELECT detail FROM deeds WHERE kind = 'sealed'")
    assert sealed == [(str(below),)]


async def test_the_question_is_asked_again_if_more_have_gone_down_since(world, alice):
    game = late(40)
    game.save.refuge.is_sending = True
    await alice.plant(game)
    asked = await alice.press(await alice.command("refuge"), "Seal the door…")
    await world.skip(DAY)

    again = await alice.press(asked, "Seal it on 40 souls")

    assert CHOICE_EXPIRED in again.text
    assert not (await alice.game()).run.is_dead


async def test_the_panels_first_buttons_lead_to_a_door_that_seals_itself(alice):
    game = late()
    game.save.maw.bite = 1_500_000
    game.save.inventory["steel"] = 200  # With much more, the wall would keep up.
    game.save.maw.fronts[0].walk_seconds = 5 * DAY
    GameManager(game).renew_forecast()
    await alice.plant(game)
    panel = await alice.command("status")
    assert "The wall will not keep up" in panel.text

    for label in ("Cut a hall", "Send them down", "Seal it if the gate falls"):
        while panel.buttons[0] == "Raise wall":  # In peril, what buys time comes first.
            panel = await alice.press(panel, "Raise wall")
        assert panel.buttons[0] == label
        panel = await alice.press(panel, label)

    assert (await alice.game()).save.forecast.souls_below == game.rules.refuge.hall_souls


async def test_a_door_sealed_as_the_gate_falls_is_told_in_the_dm(world, alice):
    game = late(100)
    game.save.refuge.seals_at_breach = True
    await alice.plant(doomed(game))
    await alice.command("status")

    await world.skip_hours(2)

    dm = (await alice.dms())[-1]
    assert "the door is sealed on 100 souls" in dm.text
    assert "Carry on" not in dm.buttons
    assert ENDINGS["sealed"].text in (await alice.command("status")).text


async def test_after_a_death_the_village_can_seal_the_door_instead_of_sending_an_heir(alice):
    await alice.plant(games.fall(late(100)))

    asked = await alice.press(await alice.command("status"), "Seal the door…")
    last = await alice.press(asked, "Seal it on 50 souls")

    assert "50 souls saved" in last.text
    assert "**50 souls**" in (await alice.command("top", board="saved")).text


async def test_a_last_breach_scatters_the_line_and_saves_half_of_those_below(world, alice):
    game = late(100)
    game.save.maw.breaches = 2
    await alice.plant(doomed(game))
    await world.skip_hours(2)

    last = await alice.command("status")

    assert ENDINGS["scattered"].text in last.text
    assert "50 souls saved" in last.text


async def test_a_line_with_nobody_left_above_has_its_own_ending(world, alice):
    game = late()
    game.save.village.population = 0
    await alice.plant(doomed(game))
    await world.skip_hours(2)

    assert ENDINGS["emptied"].text in (await alice.command("status")).text


async def test_a_new_run_over_a_living_line_saves_those_below(alice):
    await alice.plant(late(100))
    asked = await alice.command("newrun", calling="mason")
    assert "100 souls in the refuge will count as saved" in asked.text

    await alice.press(asked, "Abandon and start anew")

    assert "**100 souls**" in (await alice.command("top", board="saved")).text
