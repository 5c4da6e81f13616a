"""What a server's chronicle tells, and when."""

import pytest

from bot.screens.community.chronicle import DEEDS_PER_KIND
from bot.turns.deeds import DEED_KINDS
from db import backups, restoring
from game.lifecycle import ending, handing_on
from game.state.events import EventKind
from tests.support import games
from tests.support.season_play import give_omen_scores, to_the_months_end


@pytest.fixture
async def admin(world):
    await world.bot.jobs.run_now()
    admin = world.player("admin", admin=True)
    await admin.command("server", chronicle=world.channel)
    return admin


async def chronicles(world):
    posts = await world.posts_in(world.channel)
    return [post for post in posts if post.embeds[0].title == "The chronicle"][1:]


async def fallen(world, name, digger="Sigrun"):
    player, game = world.player(name), games.started()
    game.run.villager_name = digger
    await player.plant(game)
    await player.command("inventory")
    await player.edit(games.fall)
    return player


async def test_it_tells_who_arrived_fell_and_handed_on_and_anyone_can_begin(
    world, admin, alice, bob
):
    await alice.command("calling", calling="miner")
    await fallen(world, "carol")
    await bob.plant(games.late())
    await bob.command("inventory")
    elder = (await bob.game()).run.villager_name
    await bob.edit(handing_on.hand_on)
    await world.skip_hours(5)

    [post] = await chronicles(world)
    handed_on, fell, arrived = post.embeds[0].description.splitlines()[:3]
    assert all(part in handed_on for part in ("🤝", "bob", elder))
    assert all(part in fell for part in ("carol", "Sigrun", "taken by the Maw"))
    assert all(part in arrived for part in ("👋", "alice"))
    assert list(post.files) == ["chronicle.png"]

    stranger = world.player("stranger")
    assert (await stranger.press(post, "Begin")).private
    assert await stranger.game()


@pytest.mark.parametrize("kind", DEED_KINDS)
def test_every_sentence_names_the_player_and_has_no_unknown_blank(kind):
    blanks = dict.fromkeys(("digger", "nth", "day", "n", "name", "fate"), "")
    assert all("Who" in told.format(player="Who", **blanks) for told in DEED_KINDS[kind].sentences)


async def test_a_lead_is_news_when_it_changes_hands_and_not_when_it_grows(world, admin, alice, bob):
    for player, score in (alice, 50), (bob, 40):
        await give_omen_scores(player, score)
    await world.skip_days(1)
    await give_omen_scores(alice, 60)
    await world.skip_days(1)
    await give_omen_scores(bob, 70)
    await world.skip_days(1)

    first, second = await chronicles(world)
    assert "**alice** took the lead in the season, with 50 points to **bob**'s 40" in first.text
    assert "**bob** took the lead in the season, with 70 points to **alice**'s 60" in second.text


async def test_a_private_player_is_never_named(world, admin, alice, bob):
    await give_omen_scores(alice, 105)
    await give_omen_scores(bob, 40)
    await alice.command("settings", private=True)
    await alice.edit(lambda game: game.emit(EventKind.RITUAL))
    await world.skip_days(1)
    await to_the_months_end(world, 5)
    await world.bot.jobs.run_now()

    lead, crown = await chronicles(world)
    assert "A private digger took the lead" in lead.text
    assert "went to a private digger" in crown.text
    assert "alice" not in lead.text + crown.text


async def test_a_grim_day_with_long_names_tells_a_few_and_counts_the_rest(world, admin):
    for number in range(DEEDS_PER_KIND + 2):
        await fallen(world, "_" * 30 + f"{number:02}", digger="*" * 32)
    await world.skip_hours(5)

    [post] = await chronicles(world)
    assert post.text.count("🪦") == DEEDS_PER_KIND
    assert "Of the others, 2 fell." in post.text


async def test_of_an_everyday_kind_of_deed_only_one_is_told(world, admin, alice, bob):
    for player in alice, bob:
        await give_omen_scores(player, 100)
    await world.skip_hours(5)

    [post] = await chronicles(world)
    assert post.text.count("🔮") == 1
    assert next(iter(world.bot.content.omens.values())).name in post.text
    assert "Of the others" not in post.text  # One or two more of such a kind are no news.


async def test_it_says_how_the_hold_stands_and_a_watch_adds_to_the_season(world, admin, alice):
    await alice.plant(games.late())
    await alice.command("inventory")
    await give_omen_scores(alice, 100, 100)
    hold = await alice.command("hold")
    await alice.press(hold, hold.controls[0])
    for number in range(3):  # Nobody else's watches add to it.
        alt = world.player(f"alt{number}")
        await alt.command("hold", gate="north")
    await world.skip_hours(5)

    full = world.bot.content.hold.watches.full_share
    board = (await alice.command("top")).text
    assert f"**{200 + 40 // full} points**" in board
    assert f"the Hold +{40 // full}" in board
    assert "🏰 **The Hold**" in (await chronicles(world))[0].text


@pytest.mark.parametrize(("hour", "hours_away"), [(20, 20), (2, 2), (0, 24)])
async def test_it_comes_at_the_servers_own_hour_and_once(world, admin, hour, hours_away):
    await world.skip(60)
    await fallen(world, "carol")
    assert f"at {hour:02}:00 UTC" in (await admin.command("server", hour=hour)).text

    await world.skip_hours(hours_away - 0.1)
    assert await chronicles(world) == []
    await world.skip_hours(0.2)
    assert len(await chronicles(world)) == 1

    await fallen(world, "dave")
    await admin.command("server", hour=hour + 1)
    await world.skip_hours(1.5)
    assert len(await chronicles(world)) == 1
    await world.skip_days(1)
    assert len(await chronicles(world)) == 2


@pytest.mark.parametrize(("hour", "hours_past"), [(None, 5), (20, 5), (20, 21), (2, 21), (2, 27)])
async def test_the_winner_is_told_once_whenever_a_backup_is_restored(
    world, admin, alice, tmp_path, hour, hours_past
):
    await world.bot.servers.set_chronicle_hour(world.guild.id, hour)
    await give_omen_scores(alice, 50)
    await to_the_months_end(world, -1)
    await world.bot.jobs.run_now()
    backups.take(world.settings.database, tmp_path / "copy.db")
    await world.skip_hours(1 + hours_past)

    await world.bot.close()
    database, tick = world.settings.database, world.settings.daily_tick
    restoring.restore(database, tmp_path / "copy.db", world.env.now(), tick)
    await world.restart()
    await world.skip_days(2)

    [post] = await chronicles(world)
    assert "The season of January 2026 went to **alice**, with 50 points" in post.text


async def test_a_sieges_end_is_told_once_and_a_sleeping_hold_is_no_news(world, admin, alice):
    await give_omen_scores(alice)
    await alice.command("hold", gate="north")
    await world.skip_days(20)

    [post] = await chronicles(world)
    assert "Siege 1 was" in post.text


async def test_an_old_chronicle_foretells_nothing_and_counts_down_to_nothing(world, admin, alice):
    await alice.command("calling", calling="miner")
    assert "gate falls" in (await alice.command("hold")).text  # Later watches may yet hold it.
    await world.skip_hours(5)

    [post] = await chronicles(world)
    assert "The brood mustered for siege 1." in post.text
    assert "falls" not in post.text
    assert "<t:" not in post.text


@pytest.mark.parametrize("how", ["alive", "by the standing order", "after the fall"])
async def test_only_a_digger_who_lived_is_said_to_have_sealed_the_door(world, admin, alice, how):
    game = games.late()
    game.save.refuge.halls, game.save.refuge.souls = 2, 40
    game.save.refuge.seals_at_breach = how == "by the standing order"
    await alice.plant(game)
    await alice.command("inventory")
    if how != "alive":
        await alice.edit(games.fall)
    if how != "by the standing order":
        await alice.edit(ending.seal)
    await world.skip_hours(5)

    [post] = await chronicles(world)
    [line] = [line for line in post.text.splitlines() if line.startswith("🚪")]
    assert ("village sealed" in line) == (how != "alive")
