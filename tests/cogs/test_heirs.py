"""Handing on and sending the heir, through the commands."""

from bot.screens.home.panel import CHOICE_EXPIRED
from game.systems.digger import heirs
from tests.support import games


def veteran(days, **options):
    game = games.at_peace(**{"calling": "mason", **options})
    game.run.days_survived = days
    games.stock(game, stone=100)
    return game


async def test_carryon_asks_first_shows_the_price_and_sends_no_death_dm(world, alice):
    game = veteran(30)
    founder, first = game.run.digger_name, heirs.heir(game)
    await alice.plant(game)

    asked = await alice.command("carryon")

    assert "Today that is 30 stone." in asked.text
    assert f"{founder}'s Bond" in asked.text
    assert asked.buttons[0] == f"Hand on to {first.name}"
    assert (await alice.game()).run.generation == 1

    done = await alice.press(asked, asked.buttons[0])
    await world.skip_hours(1)

    assert f"{first.name}, second of the line" in done.text
    assert await alice.dms() == []
    story = (await alice.command("lineage")).text
    assert f"Handed on the pick on day 30, and left **{founder}'s Bond**." in story
    assert "left a legacy of Masonry" in (await alice.command("journal")).text


async def test_an_old_page_does_not_retire_the_next_digger(alice):
    await alice.plant(veteran(30))
    first, second = await alice.command("carryon"), await alice.command("carryon")
    await alice.press(first, first.buttons[0])
    await alice.edit(lambda game: setattr(game.run, "days_survived", 60))

    assert CHOICE_EXPIRED in (await alice.press(second, second.buttons[0])).text
    assert (await alice.game()).run.generation == 2


async def test_a_young_digger_is_told_how_long_to_serve_and_can_see_the_heir(alice):
    await alice.plant(veteran(7))

    refused = await alice.command("carryon")
    page = await alice.press(refused, "Hand on…")

    assert "(7/20)" in refused.text
    assert "Not yet." in page.text
    assert not any(label.startswith("Hand on") for label in page.buttons)


async def test_a_lone_villager_has_nobody_to_hand_on_to(alice):
    await alice.plant(veteran(50, challenges=["lone_villager"]))

    assert "has no heir" in (await alice.command("carryon")).text
    assert "Hand on…" not in (await alice.command("status")).buttons


async def test_a_change_of_calling_says_that_the_landmark_would_be_lost(alice):
    game = veteran(30)
    games.place(game, "bastion")
    await alice.plant(game)

    asked = await alice.command("carryon", calling="hunter")
    assert "**bastion** is then lost for good" in asked.text
    await alice.press(asked, asked.buttons[0])

    assert (await alice.game()).run.calling == "hunter"


async def test_the_panel_counts_down_to_a_full_legacy_and_then_says_to_hand_on(alice):
    rules, told = games.started().rules.handing_on, []
    for days in (rules.countdown_from_days - 1, rules.countdown_from_days, rules.full_days):
        await alice.plant(veteran(days))
        panel = await alice.command("status")
        told.append(("Hand on…" in panel.buttons, "Time to hand on" in panel.text))

    assert told == [(False, False), (True, False), (True, True)]


async def test_after_a_death_the_heir_who_was_named_carries_on(alice):
    game = games.fall(veteran(5))
    heir = heirs.heir(game)
    await alice.plant(game)

    fallen = await alice.command("status")
    done = await alice.press(fallen, "Carry on")

    assert f"The heir is **{heir.name}**, {game.run.digger_name}'s {heir.relation}." in fallen.text
    assert f"{heir.name}, second of the line" in done.text
    assert f"{heir.relation}, carries on" in done.text
