"""/omen, and the omen on the panel, in the picture and in the guide."""

import re

import pytest

from bot.art import pictures
from bot.art.sprites import sheet
from bot.screens.help.context import HelpContext
from bot.screens.help.maw import omens as omens_topic
from game.content import load_content
from game.state.siege import CurrentOmen, MetOmen, Reward
from game.systems.omens import answers, schedule
from game.units import DAY, HOUR
from tests.support import games

CONTENT = load_content()
TIME, SOULS = Reward


def under(key, days_ago=0, chosen=None):
    """A late run, with that omen begun so many days ago."""
    game = games.late(challenges=())
    game.run.days_survived = 82 + days_ago
    game.save.omens.current = CurrentOmen(key, 82, chosen)
    game.refresh_modifiers()
    games.away(game, 1)
    return game


def newcomer(key):
    """A first run on the day that omens are introduced, with that omen coming."""
    game = games.started()
    game.run.days_survived, game.run.village_chain_done = 8, True
    game.save.omens.current = CurrentOmen(key, 10)
    games.set_stores(game, 300, 400)
    return game


def names_of(key):
    return [answer.name for answer in CONTENT.omens[key].answers.values()]


async def test_a_newcomer_can_read_the_first_omen_before_it_can_be_answered(alice):
    await alice.plant(games.started())

    page = await alice.command("omen")

    assert "You can choose an answer" in page.text
    assert sum(omen.name.lower() in page.text.lower() for omen in CONTENT.omens.values()) == 1
    assert "Omen" not in (await alice.command("status")).buttons


async def test_the_first_omen_explains_itself_and_one_press_on_the_panel_answers_it(alice):
    game = newcomer("rout")
    await alice.plant(game)
    for_time, for_souls = names_of("rout")
    blocks, shifts = (answer.aim[0] for answer in CONTENT.omens["rout"].answers.values())
    hours = CONTENT.rules.omens.time_reward * DAY // 1_000 // HOUR

    panel = await alice.command("status")
    chosen = await alice.press(panel, for_time)

    assert "It is an omen, a mood of the Maw" in panel.text
    assert f"Raise {blocks} blocks of wall. It sets the Maw's growth back {hours} h" in panel.text
    assert re.search(rf"Gather wood for {shifts} shifts. It brings \d+ souls", panel.text)
    assert panel.buttons.index(for_time) + 1 == panel.buttons.index(for_souls)
    assert "of the line · " in chosen.embeds[0].title
    assert f"{for_time}: 0 of {blocks} blocks." in chosen.text
    assert for_souls not in chosen.buttons


async def test_the_page_lets_the_choice_change_and_an_offering_costs_what_it_says(alice):
    game = under("burrowing", chosen=SOULS)
    answer = CONTENT.omens["burrowing"].answers[TIME]
    price = answers.offering(game, answer, 82).costs["wood"]
    games.stock(game, wood=price + 1)
    await alice.plant(game)
    old_page, page = await alice.command("omen"), await alice.command("omen")
    assert f"Spend {price} wood to be spared the omen." in page.text

    changed = await alice.press(page, answer.name)
    done = await alice.press(changed, "Pay now")

    after = await alice.game()
    assert f"{price} wood (have {price + 1})" in changed.text
    assert (after.save.inventory["wood"], answers.score(after)) == (1, 100)
    assert not after.mods.pace
    assert "The village is spared the Burrowing" in done.text
    assert not {"Pay now", *names_of("burrowing")} & {*done.buttons}
    assert "passed" in (await alice.press(old_page, answer.name)).text
    assert (await alice.game()).save.omens == after.save.omens


async def test_once_births_have_stopped_only_time_is_offered(alice):
    game = under("heave")
    game.save.refuge.first_day = 80
    await alice.plant(game)

    page = await alice.command("omen")

    assert [name in page.buttons for name in names_of("heave")] == [True, False]
    assert "Births have stopped" in page.text


@pytest.mark.parametrize(
    ("chosen", "headline", "in_picture"),
    [
        (TIME, r"Your answer set the Maw's growth back \*\*\d+ h", ["has shrunk back"]),
        (SOULS, r"Your answer brought \*\*\d+ souls", ["Newcomers are on the road"]),
        (None, "It went unanswered", []),
    ],
)
async def test_a_player_who_was_away_is_told_and_shown_the_result(
    world, alice, chosen, headline, in_picture
):
    game = under("heave", 3, chosen)
    game.save.omens.current.done = 1_000
    await alice.plant(game)
    await world.skip(DAY)

    panel = await alice.command("status")

    assert re.search(f"The Heave is over\\. {headline}", panel.text)
    alt = pictures.cross_section(await alice.game()).alt
    assert re.findall("has shrunk back|Newcomers are on the road", alt) == in_picture


def test_each_reward_changes_the_picture_for_a_few_dawns():
    game = under("frost", -4)

    def drawn(day, **reward):
        game.save.omens.met = [MetOmen("heave", day, 100, **reward)]
        return pictures.cross_section(game).png

    rewards = ({}, {"souls": 3}, {"souls": 15}, {"setback_seconds": HOUR})
    assert len({drawn(74, **reward) for reward in rewards}) == len(rewards)
    assert len({drawn(70, **reward) for reward in rewards}) == 1


async def test_every_omen_up_to_the_forecasts_death_can_be_looked_up(alice):
    game = newcomer("moult")
    game.save.village.population, game.save.maw.fronts[0].walk_seconds = 0, 1_000 * DAY
    games.place(game, "well")
    games.set_stores(game, 300, 400)
    await alice.plant(game)
    page = await alice.command("omen")
    game = await alice.game()
    last_day = 8 + (game.save.forecast.death_at or game.save.forecast.horizon) // DAY
    later = [key for day in range(11, last_day + 1) if (key := schedule.omen_on(game, day))]

    entries = [control for control in page.controls if "LaterOmen" in (control.value or "")]
    last = await alice.press(page, entries[-1])

    assert len(entries) == len(later) > 2
    assert CONTENT.omens[later[-1]].sign in last.text
    assert all(name in last.text for name in names_of(later[-1]))


async def test_other_pages_tell_what_an_omen_has_changed(alice):
    await alice.plant(under("moult"))
    assert "not biting" in (await alice.command("wall")).text
    assert "surge" not in (await alice.press(await alice.command("status"), "Ledger")).text

    await alice.plant(under("burrowing"))
    assert "stopped for now" in (await alice.command("build")).text


async def test_every_omen_has_a_page_with_its_answers(alice):
    for key, omen in CONTENT.omens.items():
        await alice.plant(under(key))

        page = await alice.command("omen")

        assert all(answer.name in page.text for answer in omen.answers.values()), key


@pytest.mark.parametrize("days_ago", [-1, 0])
def test_every_omen_has_a_look_of_its_own_while_it_comes_and_while_it_is_here(days_ago):
    game, drawn = under("frost", days_ago), set()
    for key, omen in CONTENT.omens.items():
        game.save.omens.current.id = key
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


async def test_the_page_tells_the_last_omens_result_once(world, alice):
    await alice.plant(under("toothache", days_ago=3, chosen=TIME))
    await world.skip_hours(6)

    for _ in "in the away summary", "then at the foot of the page":
        assert (await alice.command("omen")).text.count("The Toothache is over") == 1
