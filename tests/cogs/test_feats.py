"""The feat on the panel, on its page, in the picture and in the journal."""

import re

import pytest

from bot.art import pictures
from game.content import load_content
from game.state.siege import Layer
from game.systems.digger import skills
from game.units import HP
from tests.support import games

CONTENT = load_content()


def with_a_feat(calling):
    """On the day of the first, with a breach some days off."""
    game = games.started(calling=calling)
    game.run.days_survived = CONTENT.rules.feats.first_day
    game.save.omens.first_day = 1_000
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.layers = 0, [Layer("stone", 30_000 * HP, 150 * HP)]
    game.save.maw.bite, game.save.maw.familiarity = 9_000, {"stone": 500}
    games.stock(game, wood=100)
    games.set_stores(game, 300, 400)
    return game


@pytest.mark.parametrize("feat", CONTENT.feats.values(), ids=CONTENT.feats)
async def test_the_page_tells_what_the_feat_will_buy_and_a_second_press_does_nothing(alice, feat):
    await alice.plant(with_a_feat(feat.calling))
    alice.seconds_per_move = 0
    panel = await alice.command("status")
    assert sum(feat.name in label for label in panel.buttons) == 1
    assert feat.name in panel.text
    page = await alice.press(await alice.command("calling"), feat.name)
    again = await alice.press(await alice.command("calling"), feat.name)

    done = await alice.press(page, f"Use the {feat.name}")
    await alice.press(again, f"Use the {feat.name}")

    assert "**Price:**" in page.text
    assert "**Used now,**" in page.text
    promised = re.findall(r"buys about (\*\*.*?\*\*)", page.text)
    assert promised == re.findall(r"That bought (\*\*.*?\*\*)", done.text)
    assert (await alice.game()).save.training.feats_spent == 1
    assert feat.story in done.text
    assert feat.story in (await alice.command("journal")).text


async def test_a_newcomer_chooses_among_the_feats(alice):
    page = await alice.command("calling")

    assert all(feat.pitch in page.text for feat in CONTENT.feats.values())


def test_the_picture_shows_a_feat_that_is_ready():
    game = with_a_feat("miner")
    ready = pictures.cross_section(game).png

    game.save.training.feats_spent = 1

    assert pictures.cross_section(game).png != ready


async def test_the_panel_says_that_perk_choices_were_given_back(alice):
    game = games.started(calling="miner")
    games.act(game, skills.earn, "digging", game.rules.skills.node_xp[1])
    game.save.training.perks_returned = True
    await alice.plant(game)

    panel = await alice.command("status")

    assert "you have your choices back" in panel.text
    assert panel.buttons[0] == game.content.perks[skills.open_perks(game)[0]].name
