"""/omen, and the omen on the panel, in the picture and in the guide."""

import re

import pytest

from bot.art import pictures
from bot.art.sprites import sheet
from bot.screens.help.context import HelpContext
from bot.screens.help.maw import omens as omens_topic
from game.content import load_content
from game.state.siege import OmenWork, Trial
from game.systems.mine import digging
from game.systems.omens import trials
from game.units import DAY
from tests.support import games

CONTENT = load_content()


def under(key, days_ago=0):
    """A late run, with that omen begun so many days ago."""
    game = games.late(challenges=())
    game.run.days_survived = 82 + days_ago
    game.save.omens.trial = Trial(key, 82)
    game.refresh_modifiers()
    games.away(game, 1)
    return game


async def test_a_newcomer_can_read_the_first_omen_before_its_trial_opens(alice):
    await alice.plant(games.started())

    page = await alice.command("omen")

    assert "The next trial opens" in page.text
    assert sum(omen.name.lower() in page.text.lower() for omen in CONTENT.omens.values()) == 1
    assert "Omen" not in (await alice.command("status")).buttons


async def test_the_panel_leads_to_the_omen_and_its_answer_costs_what_the_page_says(alice):
    game = under("burrowing")
    price = trials.offering(game, game.save.omens.trial).costs["wood"]
    games.stock(game, wood=price + 1)
    await alice.plant(game)
    panel = await alice.command("status")
    assert "**The Burrowing** is here" in panel.text
    page = await alice.press(panel, "Omen")
    assert f"{price} wood (have {price + 1})" in page.text

    done = await alice.press(page, "Shore the shaft")

    after = await alice.game()
    assert (after.save.inventory["wood"], after.save.omens.trial.done) == (1, {OmenWork.OFFERED: 1})
    assert not after.mods.pace
    assert "Trial: 33%" in done.text
    assert "Shore the shaft" not in done.buttons


async def test_an_answer_that_waits_for_the_omen_is_shown_but_not_offered_before_it(alice):
    await alice.plant(under("frost", -2))

    page = await alice.command("omen")

    assert CONTENT.omens["frost"].sign in page.text
    assert "Only once the omen has begun" in page.text
    assert "Pour a wall" not in page.buttons


async def test_a_player_who_was_away_is_told_how_the_trial_ended(alice):
    game = under("hush", 3)
    game.save.omens.trial.done = {OmenWork.OFFERED: 2, OmenWork.GATHERED: 7}
    games.away(game, DAY)
    await alice.plant(game)

    assert "The trial of the Hush ended at 66%, for 2 marks" in (await alice.command("omen")).text


async def test_other_pages_tell_what_an_omen_has_changed(alice):
    await alice.plant(under("moult"))
    assert "not biting" in (await alice.command("wall")).text
    assert "surge" not in (await alice.press(await alice.command("status"), "Ledger")).text

    await alice.plant(under("burrowing"))
    assert "stopped for now" in (await alice.command("build")).text


async def test_the_panel_suggests_the_omens_own_answer_and_says_what_came_of_it(alice):
    game = games.started()
    game.run.days_survived, game.run.village_chain_done = 10, True
    game.save.omens.trial = Trial("moult", 10)
    game.save.picks["star_pick"] = 5_000
    games.set_stores(game, 300, 400)
    games.act(game, digging.plan)
    await alice.plant(game)

    done = await alice.press(await alice.command("status"), "Cut the hide")

    assert "The trial stands at 16%" in done.text
    assert [layer.material for layer in (await alice.game()).save.maw.fronts[0].layers] == ["hide"]


async def test_every_omen_has_a_page_with_its_answers(alice):
    for key, omen in CONTENT.omens.items():
        await alice.plant(under(key))

        page = await alice.command("omen")

        assert all(answer.name in page.text for answer in omen.answers.values()), key


@pytest.mark.parametrize("days_ago", [-1, 0])
def test_every_omen_has_a_look_of_its_own_while_it_comes_and_while_it_is_here(days_ago):
    game, drawn = under("frost", days_ago), set()
    for key, omen in CONTENT.omens.items():
        game.save.omens.trial.id = key
        picture = pictures.cross_section(game)
        assert omen.name in picture.alt
        drawn.add(picture.png)

    assert len(drawn) == len(CONTENT.omens)
    assert sheet("omens").keys() >= CONTENT.omens.keys()


def test_the_guide_tells_of_every_omen():
    guide = "\n".join(omens_topic(HelpContext(CONTENT, 1, {})))

    assert all(omen.blurb in guide for omen in CONTENT.omens.values())


async def test_the_wall_page_tells_what_an_omen_does_to_the_blocks_at_hand(alice):
    game = under("acid")
    games.stock(game, dirt=10)
    await alice.plant(game)
    factor = game.content.omens["acid"].effects.toughness["earth"] / 1000

    assert re.search(rf"dirt[a-z ]* lasts? {factor:g}× as long", (await alice.command("wall")).text)
