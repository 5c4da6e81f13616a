import pytest


@pytest.fixture
async def admin(world):
    return world.player("admin", admin=True)


async def test_choosing_a_channel_sends_a_test_post_and_starts_no_run(world, admin):
    reply = await admin.command("server", chronicle=world.channel)

    assert reply.private
    assert f"In <#{world.channel.id}>" in reply.text
    assert ["The chronicle" in post.text for post in await world.posts_in(world.channel)] == [True]
    assert await admin.game() is None


async def test_a_channel_that_refuses_the_test_post_is_not_chosen(world, admin):
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, code=50013)

    reply = await admin.press(await admin.command("server"), "Post the chronicle here")

    assert "Send Messages" in reply.text
    assert (await world.bot.servers.settings(world.guild.id)).channel_id is None


async def test_the_chronicle_can_be_stopped(world, admin):
    reply = await admin.press(await admin.command("server"), "Post the chronicle here")
    assert (await world.bot.servers.settings(world.guild.id)).channel_id == world.channel.id

    await admin.press(reply, "Stop the chronicle")
    assert (await world.bot.servers.settings(world.guild.id)).channel_id is None


async def test_private_replies_hold_for_everyone_in_that_server_alone(world, admin, alice):
    stranger = world.player("stranger", channel=world.other_server())
    reply = await admin.command("server", private=True)

    assert (await alice.command("top")).private
    assert not (await stranger.command("top")).private

    await admin.press(reply, "Make replies public")
    assert not (await alice.command("top")).private


async def test_a_hidden_player_is_off_the_board_until_put_back(admin, alice):
    await alice.command("dig")

    assert "alice is off this" in (await admin.command("server", hide=alice)).text
    assert "alice" not in (await admin.command("top", board="tiles")).text

    await admin.command("server", unhide=alice)
    assert "alice" in (await admin.command("top", board="tiles")).text


async def test_the_bot_checks_the_permission_itself_on_commands_and_buttons(loopback, launch):
    guild = loopback.guild("mine")
    guild.opened_commands.add("server")
    member, admin = loopback.user("member", guild), loopback.user("admin")
    admin.join(guild, admin=True)
    await launch()

    assert "Manage Server" in (await member.command("server", private=True)).text

    offered = await admin.command("server")
    guild.admins.discard(admin.id)
    assert "Manage Server" in (await admin.click(offered, "Make replies private")).text
    assert not (await member.command("top")).ephemeral
