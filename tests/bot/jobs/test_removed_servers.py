"""A server that removes Mawbound while the bot is down, and those that only look as if they had."""

from datetime import timedelta

import pytest

from bot.turns.turn import Actor
from db import prizes, servers, sightings
from tests.support.season_play import give_omen_scores, to_the_months_end

DAY = 86_400
COMMANDS_ONLY = 77


async def tables_with(world, guild_id):
    """Every table in which any column holds the server's id."""
    db, found = world.bot.db, set()
    for (table,) in await db.search("SELECT name FROM sqlite_schema WHERE type = 'table'"):
        if any(guild_id in row for row in await db.search(f"SELECT * FROM {table}")):
            found.add(table)
    return found


async def days_pass(world, days):
    """Only the day's check of the servers is run, since a whole tick takes a backup."""
    for _ in range(days):
        await world.env.advance_time(DAY)
        await world.bot.servers.members.erase_departed_servers()


@pytest.fixture
async def lived_in(world, alice, bob):
    admin, troll = world.player("admin", admin=True), world.player("troll")
    await admin.command("server", chronicle=world.channel, hide=bob, block=troll)
    await world.bot.db.write(*prizes.set_role(world.guild.id, 5))
    await give_omen_scores(alice, 40)
    await to_the_months_end(world, 5)
    await alice.command("pause")
    await alice.command("hold", gate="north")
    await alice.command("pause")
    await world.bot.jobs.run_now()
    kept = await tables_with(world, world.guild.id)
    assert kept >= {"servers", "members", "bests", "hidden", "blocks", "holds", "posts", "winners"}
    return kept


def no_longer_lists(world, monkeypatch):
    monkeypatch.setattr(world.bot, "get_guild", lambda _: None)


@pytest.mark.parametrize("days_down", [0, 20, 400])
async def test_all_its_rows_go_within_thirty_days(world, alice, lived_in, monkeypatch, days_down):
    no_longer_lists(world, monkeypatch)
    await world.env.advance_time(days_down * DAY)

    await days_pass(world, max(0, 28 - days_down))
    await world.env.advance_time(DAY)
    await world.bot.jobs.run_now()

    assert await tables_with(world, world.guild.id) == set()
    assert (await alice.game()).profile.seasons_won == 1


async def test_a_server_that_came_after_the_last_tick_goes_within_thirty_days_too(
    world, monkeypatch
):
    await world.bot.jobs.run_now()
    channel = world.other_server()
    await world.player("newcomer", channel=channel).command("status")
    await world.restart()
    no_longer_lists(world, monkeypatch)
    await world.env.advance_time(28 * DAY)

    await days_pass(world, 1)

    assert await tables_with(world, channel.guild.id) == set()


async def test_a_week_on_another_applications_token_loses_nothing(world, lived_in, monkeypatch):
    await world.env.advance_time(40 * DAY)
    with monkeypatch.context() as patch:
        no_longer_lists(world, patch)
        patch.setattr(world.bot.user, "id", 1)
        await days_pass(world, 7)

    await days_pass(world, 30)

    assert await tables_with(world, world.guild.id) == lived_in


async def play_with_the_commands_alone(world, player, name):
    await world.bot.turns.look(Actor(player.id, name, COMMANDS_ONLY, name))


async def test_a_server_with_the_commands_alone_is_kept_while_it_is_played_in(world, alice, bob):
    for player, name in (alice, "alice"), (bob, "bob"):
        await play_with_the_commands_alone(world, player, name)
    await world.bot.db.write(*servers.set_hidden(5, COMMANDS_ONLY, hidden=True))
    await days_pass(world, 1)
    kept = await tables_with(world, COMMANDS_ONLY)

    for _ in range(2):
        await days_pass(world, 25)
        await play_with_the_commands_alone(world, alice, "alice")

    assert await tables_with(world, COMMANDS_ONLY) == kept
    board = await world.bot.servers.members.board(COMMANDS_ONLY, "souls")
    assert [row.player_name for row in board.rows] == ["alice", None]  # Bob may have left.

    await days_pass(world, 29)
    assert await tables_with(world, COMMANDS_ONLY) == set()


async def test_neither_a_wrong_clock_nor_a_tick_that_is_retried_erases_it(world, alice):
    await play_with_the_commands_alone(world, alice, "alice")
    await days_pass(world, 1)
    world.bot.clock._source = lambda: world.env.now() + timedelta(days=365)

    for _ in range(40):
        await world.bot.servers.members.erase_departed_servers()

    assert COMMANDS_ONLY in await sightings.stored_servers(world.bot.db)
    assert "members" in await tables_with(world, COMMANDS_ONLY)
