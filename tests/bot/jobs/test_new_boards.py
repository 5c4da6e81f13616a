"""A board that an update adds has every player on it from the start."""

from game.lifecycle import harrow
from game.lifecycle.manager import pause_game
from tests.support import games


async def test_a_new_board_has_the_paused_the_fallen_and_runs_that_are_over(world, alice, bob):
    paused, fallen, cleo = games.started(), games.started(), world.player("cleo")
    paused.run.blocks_mined, paused.run.history = 30, [(4, 33, 44, 50, 0)]
    games.act(paused, pause_game)
    fallen.run.blocks_mined = 20
    await alice.plant(paused)
    await bob.plant(games.fall(fallen))
    await cleo.command("calling", calling="miner")
    await cleo.edit(lambda game: setattr(game.run, "blocks_mined", 10))
    await cleo.press(await cleo.command("newrun", calling="miner"), "Abandon")
    for player in alice, bob:
        await player.command("profile")
    as_before_the_update = [
        ("DELETE FROM bests WHERE board IN ('tiles', 'race')", ()),
        ("DELETE FROM filled_boards WHERE board IN ('tiles', 'race 4')", ()),
    ]
    await world.bot.db.write(*as_before_the_update)
    await world.restart()

    await world.bot.jobs.run_now()

    for guild_id in None, world.guild.id:
        board = await world.bot.servers.members.board(guild_id, "tiles")
        ranked = [(row.user_id, row.value) for row in board.rows]
        assert ranked == [(alice.id, 30), (bob.id, 20), (cleo.id, 10)]
    assert "**33 m, 44 tiles**" in (await bob.command("top", harrow=harrow.code(paused))).text
