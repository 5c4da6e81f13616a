"""/profile, /settings and /help."""

import pytest

from bot.screens.help.page import TOPICS
from bot.turns.notice_kinds import NOTICE_KINDS
from game.durations import duration_text
from game.state.run import Cause
from game.systems.digger import records
from game.units import DAY
from tests.support import games


async def test_lifetime_totals_take_in_the_run_under_way(alice):
    game = games.started()
    game.profile.lifetime["blocks_mined"], game.run.blocks_mined = 1000, 234
    await alice.plant(game)

    reply = await alice.command("profile")

    assert "Tiles dug **1,234**" in reply.text
    assert list(reply.files) == ["run-card.png"]


async def test_top_runs_are_all_listed_by_bucket(alice):
    game = games.started()
    for days in range(101, 125):
        game.run.days_survived, game.run.challenges = days, ["black_rot"] * (days % 2)
        game.run.run_uuid = f"line {days}"
        records.save_score(game, Cause.MAW_BREACH)
    await alice.plant(game)

    plain = await alice.press(await alice.command("profile"), "All top runs")
    rotten = await alice.press(plain, "Next")

    assert all(f"{days} days" in plain.text for days in range(102, 125, 2))
    assert all(f"{days} days" in rotten.text for days in range(101, 125, 2))
    assert "Black Rot" in rotten.text


async def test_anothers_profile_leaves_their_returns_for_them(world, alice, bob):
    await alice.command("dig")
    await world.skip_hours(2)

    seen = await bob.command("profile", player=alice)

    assert "While you were away" not in seen.text
    assert "Wardrobe" not in seen.buttons
    assert "While you were away" in (await alice.command("profile")).text
    assert "has not dug yet" in (await alice.command("profile", player=bob)).text


async def test_a_look_can_be_worn_once_it_is_earned_and_taken_off_again(world, alice):
    deed = world.bot.content.looks["miners_helm"].unlocked_by
    await alice.plant(games.started())
    wardrobe = await alice.press(await alice.command("profile"), "Wardrobe")
    assert "Miner's helm" not in wardrobe.entries

    await alice.edit(lambda game: game.profile.lifetime.update({deed.of: deed.at_least}))
    wardrobe = await alice.press(await alice.command("profile"), "Wardrobe")
    wardrobe = await alice.press(wardrobe, "Miner's helm")
    assert (await alice.game()).run.cosmetics_loadout["headwear"] == "miners_helm"

    await alice.press(wardrobe, "Take off the miner's helm")
    assert "headwear" not in (await alice.game()).run.cosmetics_loadout


async def test_only_the_dms_that_are_ticked_arrive(world, alice):
    await alice.command("calling", calling="miner")
    page = await alice.command("settings")
    assert page.private

    assert "On: death." in (await alice.choose(page, "Death")).text
    await world.skip_days(7)

    assert ["has fallen" in dm.text for dm in await alice.dms()] == [True]


async def test_no_dms_on_the_first_reply_silences_all_and_leaves_that_reply_alone(alice):
    first = await alice.command("dig")

    reply = await alice.press(first, "No DMs")

    assert reply.private
    assert reply.message.id != first.message.id
    chosen = (await alice.game()).profile.settings
    assert chosen.dms == dict.fromkeys(NOTICE_KINDS, False)


async def test_no_dms_does_not_bring_back_a_player_who_erased_their_data(alice):
    first = await alice.command("dig")
    await alice.press(await alice.command("data forget"), "Erase everything")

    await alice.press(first, "No DMs")

    assert await alice.game() is None


async def test_the_lead_is_set_by_option_or_menu(alice):
    page = await alice.command("settings", warning_hours=5)
    assert (await alice.game()).profile.settings.warning_lead_hours == 5

    await alice.choose(page, "Warn me 2 h before")
    assert (await alice.game()).profile.settings.warning_lead_hours == 2


async def test_private_replies_hold_for_every_command_until_turned_off(alice):
    page = await alice.command("settings", private=True)
    assert all([(await alice.command(name)).private for name in ("village", "top", "help")])

    await alice.press(page, "Make replies public")
    assert not (await alice.command("village")).private


async def whole_topic(player, topic):
    pages = [await player.command("help", topic=topic)]
    while "Next" in pages[-1].buttons:
        pages.append(await player.press(pages[-1], "Next"))
    return "\n".join(page.text for page in pages).casefold()


@pytest.mark.parametrize(
    ("topic", "tables"),
    [
        ("digging", ["strata", "picks", "weather"]),
        ("materials", ["materials"]),
        ("crafts", ["recipes"]),
        ("buildings", ["buildings"]),
        ("callings", ["callings", "skills", "perks"]),
        ("challenges", ["challenges"]),
    ],
)
async def test_help_names_every_entry_of_the_tables(world, alice, topic, tables):
    text = await whole_topic(alice, topic)

    entries = [entry for table in tables for entry in getattr(world.bot.content, table).values()]
    assert not [entry.name for entry in entries if entry.name.casefold() not in text]
    assert await alice.game() is None


async def test_help_follows_the_tables_and_the_pace(world, alice):
    world.settings = world.settings.model_copy(update={"pace": 60})
    await world.restart(games.tuned(rules={"shifts": {"max_saved": 77}}))

    text = (await alice.command("help")).text

    assert "77 shifts" in text
    assert f"A game day takes {duration_text(DAY // 60)}." in text


async def test_a_topic_is_found_by_any_word_of_its_name(alice):
    assert TOPICS["maw"].name in (await alice.command("help", topic="Walls")).text
    assert "Did you mean" in (await alice.command("help", topic="vilage")).text
