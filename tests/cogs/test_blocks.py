"""A blocked member cannot play in that server, and keeps every right over their data."""

import pytest

from db.boards import EVERYWHERE

REFUSAL = "blocked you from playing"


@pytest.fixture
async def admin(world):
    return world.player("admin", admin=True)


async def test_a_block_refuses_commands_and_old_buttons_in_that_server_alone(world, admin, alice):
    panel = await alice.command("status")
    assert "alice cannot play" in (await admin.command("server", block=alice)).text

    for reply in await alice.command("dig"), await alice.press(panel, panel.controls[0]):
        assert reply.private
        assert REFUSAL in reply.text
    assert "Nobody" in (await admin.command("top", board="tiles", scope="everywhere")).text
    assert REFUSAL not in (await alice.command("dig", in_dm=True)).text

    await admin.command("server", unblock=alice)
    assert REFUSAL not in (await alice.command("dig")).text


async def test_a_blocked_name_is_off_the_server_until_neither_blocked_nor_hidden(admin, alice):
    async def is_named():
        pages = [
            await admin.command("top", board="tiles"),
            await admin.command("top", board="tiles", scope="everywhere"),
            await admin.command("profile", player=alice),
        ]
        (answer,) = {"alice" in page.text for page in pages}
        return answer

    await alice.command("settings", named=True)
    await alice.command("dig")
    assert await is_named()

    await admin.command("server", block=alice)
    await alice.command("dig", in_dm=True)
    assert not await is_named()
    await admin.command("server", hide=alice, unblock=alice)
    assert not await is_named()
    await admin.command("server", unhide=alice, block=alice)
    assert not await is_named()
    await admin.command("server", unblock=alice)
    assert await is_named()


async def test_a_blocked_member_stops_dms_exports_and_erases_and_stays_blocked(world, admin, alice):
    await alice.command("dig")
    await admin.command("server", block=alice)

    assert "All off" in (await alice.press(await alice.command("dig"), "No DMs")).text
    assert (await alice.export())["blocked_in"] == [{"guild_id": world.guild.id}]
    asked = await alice.press(await alice.command("dig"), "Erase my data")
    assert "Erased" in (await alice.press(asked, "Erase everything")).text
    await world.restart()

    assert REFUSAL in (await alice.command("dig")).text
    assert await alice.game() is None
    assert (await alice.export())["blocked_in"] == [{"guild_id": world.guild.id}]


async def test_a_blocked_member_can_silence_their_bell_with_its_button(admin, alice):
    await alice.command("dig")
    await admin.command("server", block=alice)

    await alice.press(await alice.command("settings", bell=True), "Silence the bell")

    assert not (await alice.game()).profile.settings.bell


async def test_a_blocked_admin_can_still_manage_the_server(admin):
    page = await admin.command("server", block=admin)

    assert REFUSAL not in (await admin.press(page, "All settings")).text
    await admin.command("server", unblock=admin)
    assert REFUSAL not in (await admin.command("status")).text


async def test_a_block_everywhere_holds_in_dms_and_no_admin_lifts_it(world, admin, alice):
    await alice.command("dig")
    await world.bot.servers.bans.set_banned(alice.id, EVERYWHERE, banned=True)
    await admin.command("server", unblock=alice)

    assert REFUSAL in (await alice.command("dig", in_dm=True)).text
    assert "alice" not in (await admin.command("top", board="tiles")).text

    await world.bot.servers.bans.set_banned(alice.id, EVERYWHERE, banned=False)
    assert "alice" in (await admin.command("top", board="tiles")).text


async def test_a_block_goes_when_its_server_removes_the_bot(world, admin, alice):
    await admin.command("server", block=alice)

    await world.bot.servers.forget(world.guild.id)

    assert "Nothing is stored" in (await alice.command("data export")).text
    assert REFUSAL not in (await alice.command("dig")).text
