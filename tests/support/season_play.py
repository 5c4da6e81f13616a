"""Test helpers for seasons, the monthly contests that are scored on omens (timed events)."""

from bot import months
from bot.turns.turn import Actor
from game.state.events import EventKind
from tests.support import games


async def give_omen_scores(player, *scores, plays_here=True):
    """Give the player these scores for the table's first omens. One with no run gets a paused one.

    With `plays_here` it happens in the player's server, which enters them in its season.
    """
    if await player.game() is None:
        await player.plant(games.started())
        await player.command("pause")

    def judge(game):
        for omen, score in zip(game.content.omens, scores, strict=False):
            game.run.days_survived += 1
            game.emit(EventKind.OMEN_ENDED, omen, score)

    member, bot = player.member, player.world.bot
    here = Actor(player.id, guild_id=player.channel.guild.id, member_name=member.user.name)
    await bot.turns.take(here if plays_here else Actor(player.id), judge, show_news=False)


async def to_the_months_end(world, hours_past=0):
    """Jump the clock in one step, without running any background job."""
    end = months.end_of(months.season_at(world.now)).timestamp()
    await world.env.advance_time(end - world.now + hours_past * 3600)
