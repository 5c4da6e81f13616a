"""Players with trials behind them, and the turn of a month."""

from bot import months
from game.state.events import Happened
from tests.support import games


async def judged(player, *scores):
    """Of the first omens in the table, judged now. A player with no run gets a paused one."""
    if await player.game() is None:
        await player.plant(games.started())
        await player.command("pause")

    def judge(game):
        for omen, score in zip(game.content.omens, scores, strict=False):
            game.run.days_survived += 1
            game.emit(Happened.TRIAL_JUDGED, omen, score)

    await player.edit(judge)


async def to_the_months_end(world, hours_past=0):
    """In one step, with no job on the way."""
    end = months.end_of(months.season_at(world.now)).timestamp()
    await world.env.advance_time(end - world.now + hours_past * 3600)
