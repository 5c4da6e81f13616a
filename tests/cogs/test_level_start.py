"""A first run's queue digs before the clock starts, which must win no race."""

import re

from game import seasons
from game.lifecycle.callings import choose_calling
from game.systems.mine import digging
from game.units import DAY, HOUR
from tests.support import games


async def test_digging_and_waiting_before_the_calling_wins_no_race(world, alice, bob):
    await alice.command("dig")
    await world.skip_days(1)
    dug_while_waiting = (await alice.game()).run.blocks_mined
    await alice.command("calling", calling="mason")
    await alice.command("dig")
    await bob.command("newrun", calling="mason")
    await bob.command("dig")
    await world.skip_hours(12)
    await bob.command("dig")
    await world.skip_hours(12.1)

    await alice.command("status")
    race = await bob.command("top", board="race")

    laps = {
        name: (int(depth), int(tiles))
        for depth, tiles, name in re.findall(r"(\d+) m, (\d+) tiles.*\((\w+)\)", race.text)
    }
    # Skills rise at dawn, so a run that has seen fewer dawns may be a few tiles behind.
    assert laps["alice"] <= laps["bob"]
    assert laps["alice"][1] >= 0.98 * laps["bob"][1]
    assert (await alice.game()).run.blocks_mined > dug_while_waiting + laps["bob"][1] // 2


def test_a_lap_is_taken_as_much_earlier_as_the_queue_dug_before_the_clock_started():
    game = games.first_game()
    games.away(game, DAY)  # With nothing queued, waiting is no head start.
    games.act(game, digging.plan)
    games.away(game, 2 * HOUR)
    games.act(game, choose_calling, "miner")
    games.act(game, digging.plan)
    sleeper = games.reloaded(game)

    games.away(game, 4 * DAY - 2 * HOUR)
    lap = seasons.Lap(4, game.run.depth_reached, game.run.blocks_mined)
    games.away(game, 2 * HOUR)
    games.away(sleeper, 4 * DAY)

    assert game.run.blocks_mined > lap.tiles
    assert [*seasons.laps(game)] == [*seasons.laps(sleeper)] == [lap]
