"""Playing where the bot is not: by a user's own install, or in a server with the commands alone."""

import json
import time

import pytest

from db import bells, servers
from db.bells import Bell
from db.database import open_database
from tests.support import games
from tests.support.storage import store_game_statements

INVITE = "https://discord.com/oauth2/authorize"


def stored(folder):
    return b"".join(file.read_bytes() for file in folder.glob("mawbound.db*") if file.is_file())


def traces(number):
    return number.to_bytes(8), str(number).encode()


async def in_a_foreign_server(loopback, folder):
    guild = loopback.guild("foreign", app=False)
    alice, bob = loopback.user("alice", guild, admin=True), loopback.user("bob", guild)
    alice.install()

    first = await alice.command("status")
    assert "The Maw is coming" in first.text
    assert INVITE in first.content
    assert "no leaderboard, chronicle or Hold" in first.content
    assert "DMs are on" not in first.text
    assert not (await alice.command("calling", calling="miner")).content
    assert not (await alice.command("dig")).content
    for command in "help", "settings", "top":
        assert INVITE in (await alice.command(command)).content
    assert "may not reach you, unless" in (await alice.command("settings")).text
    refused = await alice.command("hold", gate="north")
    assert refused.ephemeral
    assert "A Hold belongs to a server" in refused.text
    for user, command in (alice, "server"), (bob, "dig"):
        with pytest.raises(PermissionError):
            await user.command(command)

    (export,) = (await alice.command("data export")).files.values()
    assert json.loads(export)["memberships"] == []
    assert alice.id.to_bytes(8) in stored(folder)
    for place in guild, guild.channels[0]:
        assert not any(trace in stored(folder) for trace in traces(place.id))


async def in_a_dm_with_others(loopback, folder, others):
    alice = loopback.user("alice")
    friends = [loopback.user(f"friend {number}") for number in range(others)]
    channel = loopback.private_channel(alice, *friends)
    alice.install()

    panel = await alice.command("status")
    assert not panel.ephemeral
    assert "DMs are on" not in panel.text
    settings = await alice.choose(panel, "Settings")
    assert settings.ephemeral
    assert panel.latest.text == panel.text
    assert "another digger's" in (await friends[0].click(panel, panel.buttons[0].custom_id)).text

    assert "A Hold belongs to a server" in (await alice.command("hold")).text

    await alice.click(settings, "Make replies private")
    for command in "status", "help", "top", "data export":
        assert (await alice.command(command)).ephemeral
    assert (await alice.click(panel, panel.buttons[0].custom_id)).ephemeral
    assert [message.id for message in channel.history.values() if not message.ephemeral] == [
        panel.id
    ]
    assert not (await alice.command("status", in_dm=True)).ephemeral

    await alice.command("calling", calling="miner")
    await loopback.until(lambda: alice.dm_channel.id.to_bytes(8) in stored(folder))
    assert not any(trace in stored(folder) for trace in traces(channel.id))


async def with_the_commands_alone(loopback):
    guild = loopback.guild("half", bot=False)
    carol = loopback.user("carol", guild, admin=True)

    first = await carol.command("dig")
    assert "no chronicle or bell" in first.content
    assert "You raised" in (await carol.command("hold", gate="north")).text
    assert "DMs are on" not in first.text
    assert "carol" in (await carol.command("top", board="tiles")).text

    set_up = await carol.command("server")
    assert INVITE in set_up.content
    assert "needs the bot" in set_up.text
    assert not [button for button in set_up.buttons if button.label.startswith("Post")]
    assert "was refused" in (await carol.command("server", chronicle=guild.channels[0])).text


async def with_embeds_turned_off(player, first_reply):
    """Such a player sees only a message's plain text."""
    assert "Show embeds" in first_reply.content
    assert "Show embeds" in (await player.command("help")).content
    assert not (await player.command("status")).content


async def under_automod(loopback, player):
    loopback.inject("create_interaction_response", status=400, code=200000)
    line = await player.command("calling", calling="miner")

    assert line.ephemeral
    assert line.text == "That was done, but this server's AutoMod blocked the reply."
    panel = await player.click(line, "My panel")
    assert panel.ephemeral
    assert panel.embeds


async def whose_bell_was_answered(loopback, folder):
    guild, game, now = loopback.guild("home"), games.started(), int(time.time() * 1000)
    ringer, helper = loopback.user("ringer", guild), loopback.user("helper", guild)
    bell = Bell(1, ringer.id, guild.id, now, game.run.run_uuid, 1, "Sigrun", 1, "", 4, None)
    async with open_database(folder / "mawbound.db") as db:
        for user in ringer, helper:
            await db.write(*store_game_statements(user.id, game, now))
            await db.write(*servers.record_member(user.id, guild.id, user.name, now))
        await db.write(servers.finish_set_up(guild.id), *bells.ring(bell))
        await db.write(bells.add_answer(bell.id, helper.id, now, 3600))
    return ringer


async def helpers_are_named_only_at_home(loopback, ringer):
    home = ringer.channel
    ringer.install()
    ringer.join(loopback.guild("abroad", app=False))

    assert "A neighbour answered your bell" in (await ringer.command("status")).text
    assert "A neighbour answered." in (await ringer.command("journal")).text
    ringer.channel = home
    assert "**helper** answered." in (await ringer.command("journal")).text


async def test_the_game_is_played_anywhere_and_keeps_to_what_is_ours(loopback, launch, tmp_path):
    """One process serves every place, since a start takes longer than all of them."""
    home = loopback.user("home", loopback.guild("ours"))
    home.install()
    ringer = await whose_bell_was_answered(loopback, tmp_path)
    await launch()

    await helpers_are_named_only_at_home(loopback, ringer)
    await in_a_foreign_server(loopback, tmp_path)
    await in_a_dm_with_others(loopback, tmp_path, others=1)
    await in_a_dm_with_others(loopback, tmp_path, others=2)
    await with_the_commands_alone(loopback)

    first = await home.command("dig")
    assert "DMs are on" in first.text
    assert INVITE not in first.content
    assert "home" in (await home.command("top", board="tiles")).text

    await with_embeds_turned_off(home, first)
    await under_automod(loopback, home)


async def test_a_host_with_user_installs_turned_off_still_serves_servers(loopback, launch):
    loopback.offers_user_install = False
    alice = loopback.user("alice", loopback.guild("ours"))
    await launch()

    assert "The Maw is coming" in (await alice.command("status")).text
    assert {tuple(command["integration_types"]) for command in loopback.commands[None]} == {(0,)}
    assert not loopback.errors, "Discord was sent commands that it had said it would not take"
