"""What is kept out of a player's way: things of no use yet, and lessons already learned."""

import pytest

from game.lifecycle.new_run import reset_for_new_run
from game.systems import unlocks
from game.systems.digger import skills
from game.systems.siege import walls
from game.units import DAY
from tests.support import games


def deep(depth, **options):
    game = games.started(**options)
    games.sink_shaft(game, depth)
    game.run.days_survived, game.save.omens.first_day = 40, 999
    return game


async def offered(player):
    """Return all that the list of buildings, its menus and its autocomplete show."""
    page, choices = await player.command("build"), await player.autocomplete("build", "machine")
    return f"{page.text} {page.entries} {choices}".lower()


async def test_the_apothecary_and_the_astrolabe_are_offered_only_once_they_are_of_use(alice):
    shown = []
    for game in deep(284), deep(284, challenges=["black_rot"]), deep(285):
        await alice.plant(game)
        text = await offered(alice)
        in_menu = "Astrolabe" in (await alice.command("status")).entries
        shown.append(("apothecary" in text, "astrolabe" in text, in_menu))

    assert shown == [(False, False, False), (True, False, False), (False, True, True)]


async def test_the_ritual_says_what_it_needs_while_it_is_hidden(alice):
    await alice.plant(games.started())

    assert "To hold it, build an Astrolabe" in (await alice.command("ritual")).text


@pytest.mark.parametrize(
    "give_a_use",
    [
        lambda game: game.run.challenges.append("black_rot"),
        lambda game: games.place(game, "astrolabe"),
        lambda game: games.place(game, "apothecary"),
    ],
    ids=["rot", "ritual", "built"],
)
def test_an_apothecary_is_announced_only_to_a_run_with_a_use_for_it(give_a_use):
    game = games.at_peace()
    games.sink_shaft(game, 200)
    game.run.days_survived = 28
    night = games.away(game, DAY)
    assert "apothecary" not in unlocks.unlocked_during(game, night)

    give_a_use(game)

    assert "apothecary" in unlocks.unlocked_during(game, night)


def next_line(*, was_taught):
    game = games.started()
    game.run.days_survived = 30 if was_taught else 29
    games.act(game, reset_for_new_run, games.seeds(2))
    games.stock(game, wood=20, stone=10)
    return game


@pytest.mark.parametrize("was_taught", [False, True])
async def test_the_elder_is_silent_after_a_line_that_was_taught_and_still_pays(alice, was_taught):
    await alice.plant(next_line(was_taught=was_taught))

    panel, built = (
        await alice.command("status"),
        await alice.command("build", machine="hunting_lodge"),
    )

    assert ["elder's goal" in page.text for page in (panel, built)] == [not was_taught] * 2
    assert "+20 stone" in built.text


def test_standing_orders_still_come_in_a_later_line():
    game = next_line(was_taught=True)
    games.place(game, "hunting_lodge")
    games.place(game, "well")
    games.stock(game, stone=100)

    games.act(game, walls.raise_wall, "stone", 30)

    assert game.save.standing_orders.unlocked


@pytest.mark.parametrize("level", [1, 2])
async def test_the_panel_tells_of_a_skill_level_only_if_it_brings_a_perk(world, alice, level):
    game = games.started()
    skills.earn(game, "masonry", game.rules.skills.node_xp[level - 1])
    await alice.plant(game)
    await world.skip_hours(6.1)

    ledger = await alice.press(await alice.command("status"), "Ledger")

    assert ("Masonry rose to level" in ledger.text) == (level == 2)
