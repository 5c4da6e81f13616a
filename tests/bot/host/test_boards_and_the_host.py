"""What the boards show after the host changes the pace, or blocks a player."""

from db.boards import EVERYWHERE


async def test_a_change_of_pace_is_explained_and_each_run_sees_its_own_board(
    world, alice, bob, caplog
):
    await alice.command("dig")
    assert "pace" not in (await alice.command("top", board="tiles")).text

    world.settings = world.settings.model_copy(update={"pace": 5})
    for _ in range(2):
        await world.restart()
    await bob.command("dig")

    assert caplog.text.count("MAWBOUND_PACE has changed from 1 to 5") == 1
    old, new = [(await who.command("top", board="tiles")).text for who in (alice, bob)]
    assert ("(alice)" in old, "(bob)" in old, "Your run keeps 1×" in old) == (True, False, True)
    assert ("(alice)" in new, "(bob)" in new, "pace to 5×" in new) == (False, True, True)
    assert "Your run keeps 1×" in (await alice.command("top")).text


async def test_one_whom_the_host_blocks_is_off_the_global_board_and_loses_no_score(
    world, alice, bob
):
    async def ranked():
        boards = [
            await world.bot.servers.members.board(scope, "tiles")
            for scope in (None, world.guild.id)
        ]
        return [(board.players, [row.value for row in board.rows]) for board in boards]

    await alice.command("dig")
    await world.bot.servers.bans.set_banned(alice.id, EVERYWHERE, banned=True)
    await alice.edit(lambda game: setattr(game.run, "blocks_mined", 77))

    assert await ranked() == [(0, [])] * 2
    assert 77 in [best["value"] for best in (await alice.export())["bests"]]

    await world.bot.servers.bans.set_banned(alice.id, EVERYWHERE, banned=False)
    assert await ranked() == [(1, [77])] * 2
