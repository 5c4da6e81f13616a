"""A choice reads in the player's own figures, and says each thing once."""

import pytest

from bot.art import pictures
from bot.screens.help.context import HelpContext
from bot.screens.help.page import TOPICS
from bot.screens.kit import effect_words, feat_words
from game.content import load_content
from game.systems.mine import rooms
from tests.support import games, releases

CONTENT = load_content()
FIRST, SECOND, *_ = CONTENT.rooms


async def test_relics_that_the_forecast_cannot_tell_apart_say_so(alice):
    game = games.late(challenges=())
    game.save.omens.first_day, game.save.maw.fronts[0].walk_seconds = 999, 10**7
    games.set_stores(game, food=50_000, water=50_000)
    game.save.village.population = 1
    game.save.relics.offers[FIRST] = ["mud_pie", "music_box"]
    await alice.plant(game)

    choice = await alice.press(await alice.command("relics"), "Choose in the Porch")

    assert choice.text.count("Forecast: still no end in sight.") == 2


def test_the_pictures_alt_text_has_its_sealed_doors_and_its_relics():
    game = games.late()
    game.save.relics.offers[FIRST], game.save.relics.kept[FIRST] = ["mud_pie"], "mud_pie"

    alt = pictures.cross_section(game).alt

    assert f"Sealed doors: {rooms.depth(CONTENT, SECOND)} m" in alt
    assert "Relics: the Mud Pie." in alt


def test_a_perk_on_offer_is_priced_in_goods_and_never_in_lots():
    game = games.late()

    for perk in CONTENT.perks.values():
        text = feat_words.describe_perk_today(game, perk)
        assert "lots of" not in text
        assert " a soul" not in text


def test_two_effects_of_a_kind_share_their_opening():
    effects = games.effects(yields={"ore": 1300, "rock": 850})

    assert effect_words.describe(CONTENT, effects) == "digging yields 1.3× the ore, 0.85× the rock"


async def test_a_player_of_the_first_release_is_told_once_that_the_game_has_grown(settings):
    async with releases.resumed(releases.RELEASES[0], settings) as (world, cast):
        await world.bot.turns.run_job_turn(cast["late"].id)
        for name in ("early", "late", "paused", "dead"):
            assert "`/help new`" in (await cast[name].command("status")).text
            assert "`/help new`" not in (await cast[name].command("status")).text

        assert "legacy" in (await cast["late"].command("help", topic="new")).text
        assert "`/help new`" not in (await world.player("newcomer").command("dig")).text


@pytest.mark.parametrize("is_due", [True, False])
async def test_a_tale_and_a_feat_that_spend_shifts_say_if_they_draw_a_surge(alice, is_due):
    game = games.started(calling="miner")
    games.stock(game, wood=900)
    game.run.days_survived = CONTENT.rules.feats.first_day
    game.save.council.request_day = game.run.days_survived + 1
    game.save.council.request, game.save.omens.first_day = "rats", 999
    game.save.maw.fronts[0].walk_seconds = 0
    game.save.hands.glare_seconds = game.rules.maw.surge_every_seconds * is_due
    await alice.plant(game)

    tale = await alice.press(await alice.command("village"), "Hear")
    feat = await alice.press(await alice.command("calling"), "Pitfall")

    assert ["will draw a surge" in page.text for page in (tale, feat)] == [is_due, is_due]


async def test_a_retired_digger_is_never_said_to_have_a_gravestone(alice):
    game = games.started(calling="mason")
    game.run.days_survived = 30
    games.stock(game, stone=100)
    await alice.plant(game)
    await alice.press(asked := await alice.command("carryon"), asked.buttons[0])

    page = await alice.command("lineage")
    fetched = await alice.press(page, "Fetch the goods")

    assert "first digger's bench brings back 15 stone" in page.text
    assert "+15 stone" in fetched.text
    assert "grave" not in page.text + fetched.text + (await alice.command("journal")).text


@pytest.mark.parametrize("table", ["omens", "relics", "feats", "perks", "legacies"])
def test_the_guide_names_all_that_can_change_a_rule(table):
    context = HelpContext(CONTENT, 1, {})
    text = " ".join(part for topic in TOPICS.values() for part in topic.paragraphs(context)).lower()

    names = [row.name.lower() for row in getattr(CONTENT, table).values()]
    assert [name for name in names if name not in text] == []
