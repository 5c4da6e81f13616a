"""The all-time boards, and names on them."""

import re
from unittest.mock import patch

import pytest
from markdown_it import MarkdownIt

from bot.screens.kit.words import escape
from db import boards
from db.boards import PAGE_SIZE
from game.units import DAY
from tests.support import games


async def ranked(world, name, days, *, digger="Sigrun", channel=None, **how):
    """A player whose line has lasted that long, and who has played in the server."""
    player, game = world.player(name, channel=channel), games.started(**how)
    game.run.days_survived, game.run.villager_name = days, digger
    await player.plant(game)
    await player.command("inventory")
    return player


def names(reply):
    return re.findall(r"Sigrun \((\w+)\)", reply.text)


async def test_a_board_is_paged_and_the_callers_rank_is_on_every_page(world):
    players = [await ranked(world, f"p{rank}", 100 - rank) for rank in range(1, PAGE_SIZE + 3)]

    first = await players[-1].command("top", board="days")
    second = await players[-1].press(first, "Next")

    assert names(first) + names(second) == [f"p{rank}" for rank in range(1, PAGE_SIZE + 3)]
    assert all("You are **12th** of 12" in page.text for page in (first, second))


@pytest.mark.parametrize("scope", ["server", "everywhere"])
async def test_days_lived_while_away_count_for_the_page_and_rank_in_one_read(world, scope):
    # The reader starts last, on page two. At 22 days they pass two rivals, and lose a tie.
    for days in range(20, 20 + PAGE_SIZE):
        rival = await ranked(world, f"p{days}", days)
        await rival.command("pause")
    reader = await ranked(world, "reader", 19, digger="Astrid")
    before = await reader.command("top", board="days", scope=scope)
    assert "You are **11th** of 11" in before.text
    assert "Astrid" not in before.text
    await world.env.advance_time(3 * DAY)  # No job runs, so the stored score stays at 19.

    with patch.object(boards, "page", wraps=boards.page) as read_page:
        after = await reader.command("top", board="days", scope=scope)

    assert re.findall(r"\*\*(\d+) days\*\* · (\w+)", after.text) == [
        *((str(days), "Sigrun") for days in range(29, 21, -1)),
        ("22", "Astrid"),
        ("21", "Sigrun"),
    ]
    assert "You are **ninth** of 11" in after.text
    assert read_page.call_count == 1


@pytest.mark.parametrize(
    ("board", "score"),
    [
        ("days", "80 days"),
        ("depth", "290 m"),
        ("first_digger", "80 days"),
        ("tiles", "291 tiles"),
        ("discoveries", "7 discoveries"),
        ("souls", "444 souls"),
    ],
)
async def test_each_board_ranks_by_its_own_figure(alice, board, score):
    game = games.late()
    game.run.blocks_mined, game.run.discoveries_found, game.save.village.peak = 291, 7, 444
    await alice.plant(game)

    assert f"**{score}" in (await alice.command("top", board=board, scope="everywhere")).text


async def test_the_challenge_filter_keeps_only_runs_under_it(world, alice):
    await ranked(world, "plain", 50)
    await ranked(world, "rotten", 20, challenges=["black_rot"])

    board = await alice.command("top", challenge="Black Rot")

    assert names(board) == ["rotten"]
    assert names(await alice.choose(board, "Any run")) == ["plain", "rotten"]
    assert await alice.game() is None


async def test_the_global_board_names_only_those_who_chose_it(world):
    near = await ranked(world, "near", 20)
    far = await ranked(world, "far", 50, channel=world.other_server())

    here = await near.command("top", board="days")
    everywhere = await near.press(here, "Everywhere")
    assert names(here) == ["near"]
    assert everywhere.text.count("Sigrun") == 2
    assert not names(everywhere)

    page = await far.command("settings", named=True)
    assert names(await near.command("top", board="days", in_dm=True)) == ["far"]
    await far.press(page, "Hide my name")
    assert not names(await near.command("top", board="days", scope="everywhere"))


async def test_a_leaver_drops_off_the_servers_board(world):
    stayer, leaver = await ranked(world, "stayer", 20), await ranked(world, "leaver", 50)
    await leaver.command("pause")
    assert "(leaver) · paused" in (await stayer.command("top", board="days")).text
    world.guild.remove_member(leaver.member)
    await world.skip_hours(25)

    assert names(await stayer.command("top", board="days")) == ["stayer"]


async def test_a_new_run_costs_no_rank(world):
    player = await ranked(world, "veteran", 50)
    await player.press(await player.command("newrun", calling="miner"), "Abandon")

    assert (
        "**50 days** · Sigrun (veteran) ← you" in (await player.command("top", board="days")).text
    )


async def chronicle_of(world, *players):
    await world.player("admin", admin=True).command("server", chronicle=world.channel)
    for player in players:
        await player.edit(games.fall)
    await world.skip_days(1)
    _, post = await world.posts_in(world.channel)
    return post


def as_read(shown):
    """The text that markdown leaves as text: a link, bold or a code span would break a name up."""
    blocks = MarkdownIt().enable("strikethrough").parse(shown.text)
    return [t.content for block in blocks for t in block.children or () if t.type == "text"]


@pytest.mark.parametrize(
    "name", ["@everyone", "<@1>", "[a](b) **x**", "`a` ~~b~~ _c_", "שלום עולם"]
)
async def test_a_hostile_name_shows_as_typed_and_pings_nobody(world, name):
    player = await ranked(world, name, 9, digger=name)
    await player.command("settings", named=True)
    commands = ("status", "profile", "lineage", "journal", "newrun")
    screens = [await player.command(command) for command in commands]
    screens.append(await player.command("top", board="days"))
    screens.append(await player.command("top", board="days", scope="everywhere"))
    screens.append(await player.command("craft", item=name))
    screens.append(await chronicle_of(world, player))
    screens.append((await player.dms())[-1])
    screens += [await player.command(command) for command in ("journal", "profile", "carryon")]

    for shown in screens:
        assert any(name in text for text in as_read(shown)), shown
        assert shown.message.content == "" or shown.message.content.startswith(escape(name))
        assert "<@1>" not in shown.text
        assert not re.search(r"(?<!\\)@everyone", shown.text)
        if not name.isascii():
            assert shown.text.count(name) == shown.text.count(f"\u2068{name}\u2069"), shown


async def test_a_tie_for_first_goes_to_whoever_got_there_first(world):
    players = [await ranked(world, name, 9) for name in ("early", "late")]

    board = await players[1].command("top", board="days")

    assert names(board) == ["early", "late"]
    assert board.text.count("🥇") == 1
    assert "You are **second** of 2" in board.text


async def test_anyone_turns_the_pages_of_a_board_in_a_copy_of_their_own(world, bob):
    players = [await ranked(world, f"p{rank}", 100 - rank) for rank in range(PAGE_SIZE + 1)]
    board = await players[0].command("top", board="days")

    copy = await bob.press(board, "Next")
    season = await bob.choose(board, "The season")

    assert (names(copy), copy.private, season.private) == ([f"p{PAGE_SIZE}"], True, True)
    assert "The season of" in season.text
    assert (await world.posts_in(world.channel), await bob.game()) == ([], None)
    assert "Page 1 of 2" in (await board.message.fetch()).embeds[0].footer.text
