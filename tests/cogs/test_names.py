"""Players are named in text, and never where an admin has hidden them."""

from unittest.mock import ANY

import pytest

from tests.support import games
from tests.support.season_play import give_omen_scores, to_the_months_end


@pytest.fixture
async def admin(world):
    return world.player("admin", admin=True)


async def take_the_lead(world, player):
    await player.plant(games.started(calling="miner"))
    await player.command("settings", named=True)
    await world.skip_hours(7)
    await player.command("status")


async def pages_about(reader, player):
    profile = await reader.command("profile", player=player)
    return [
        profile.text,
        (await reader.press(profile, "Lineage")).text,
        (await reader.command("lineage", player=player)).text,
        (await reader.command("top", board="days")).text,
        (await reader.command("top", board="days", scope="everywhere")).text,
        (await player.command("profile")).text,
    ]


async def test_a_hidden_name_shows_nowhere_in_that_server(world, alice, bob, admin):
    await take_the_lead(world, alice)
    assert all("alice" in page and "<@" not in page for page in await pages_about(bob, alice))

    await admin.command("server", hide=alice)

    assert not any("alice" in page for page in await pages_about(bob, alice))
    assert "← you" in (await alice.command("top", board="days", scope="everywhere")).text
    carol = world.player("carol", channel=world.other_server())
    assert "alice" in (await carol.command("top", board="days", scope="everywhere")).text


async def test_a_name_is_text_on_every_page(world, bob, admin):
    player = world.player("**x** <@1>")
    await take_the_lead(world, player)

    pages = [*await pages_about(bob, player), (await admin.command("server", hide=player)).text]

    assert all(r"\*\*x\*\* \<\@1\>" in page and "<@" not in page for page in pages)


async def test_the_settings_page_holds_any_number_of_hidden_players(world, admin):
    for number in range(14):
        player = world.player("_" * 30 + f"{number:02}")
        await player.command("status")
        page = await admin.command("server", hide=player)

    assert "and 2 more" in page.text
    assert all(len(field.value) <= 1024 for field in page.embeds[0].fields)


@pytest.mark.parametrize("command", ["lineage", "profile"])
async def test_looking_a_player_up_starts_no_run(alice, bob, command):
    await alice.plant(games.started(calling="miner"))

    assert "alice" in (await bob.command(command, player=alice)).text
    assert "You have not dug yet" in (await bob.command(command, player=bob)).text
    assert await bob.game() is None


async def test_a_hiding_outlasts_the_erasing_of_all_else(world, alice, bob, admin):
    await take_the_lead(world, alice)
    await admin.command("server", hide=alice)

    await alice.press(await alice.command("data forget"), "Erase everything")

    kept = {"user_id": alice.id, "hidden_in": [{"guild_id": world.guild.id}], "blocked_in": []}
    assert await alice.export() == kept | {"erasures": [{"at": ANY}]}
    overview = await admin.press(await admin.command("server"), "Done")
    assert f"the user with id `{alice.id}`" in (await admin.choose(overview, "Hidden")).text
    await take_the_lead(world, alice)
    assert not any("alice" in page for page in await pages_about(bob, alice))


async def test_a_private_player_is_ranked_and_crowned_by_their_diggers_name_only(world, alice, bob):
    await take_the_lead(world, alice)
    await give_omen_scores(alice, 90)
    await alice.command("pause")
    await to_the_months_end(world, 5)
    await world.bot.jobs.run_now()
    digger = (await alice.game()).run.digger_name

    async def boards():
        season = await bob.command("top")
        return [
            (await bob.press(season, "Winners")).text,
            (await bob.press(await bob.command("top"), "Last season")).text,
            (await bob.command("top", board="days")).text,
            (await bob.command("top", board="days", scope="everywhere")).text,
        ]

    assert all(f"{digger} (alice)" in page for page in await boards())

    settings = await alice.command("settings", private=True)

    assert all(digger in page and "alice" not in page for page in await boards())
    assert "shows only your digger's name" in settings.text
    await alice.command("settings", private=False)
    assert all(f"{digger} (alice)" in page for page in await boards())


@pytest.mark.parametrize("command", ["lineage", "profile"])
async def test_nobody_can_look_up_whose_a_private_digger_is(alice, bob, command):
    await alice.plant(games.started(calling="miner"))
    await alice.command("settings", private=True)
    digger = (await alice.game()).run.digger_name

    page = await bob.command(command, player=alice)

    assert page.text == "That player has not dug yet, or keeps their game private."
    assert digger in (await alice.command(command, player=alice)).text


async def test_the_admin_and_the_hidden_player_are_both_told_what_hiding_does(world, alice, admin):
    await take_the_lead(world, alice)

    told = await admin.command("server", hide=alice)

    assert "Past chronicles and other old messages stay as they are" in told.text
    for board in "season", "race", "days":
        page = await alice.command("top", board=board)
        assert "An admin has hidden you in this server" in page.text
        assert page.private
    assert "hidden" not in (await admin.command("top")).text
    await admin.command("server", unhide=alice)
    assert "← you" in (await alice.command("top", board="days")).text
