"""The buttons of the bell, a call for help that a player close to death posts in a server.

Each member who answers spends some of their own energy, and stops that player's clock for a while.
"""

import sqlite3

from bot.interactions import origin
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes.community import AnswerBell, RunOn
from bot.screens.community import bell_post
from bot.screens.home.panel import CHOICE_EXPIRED, panel
from bot.turns.bell_answers import RingingBell
from game import bell


class BellCog(GameCog):
    @handles(AnswerBell)
    async def answer(self, interaction: Interaction, route: AnswerBell) -> None:
        bells, user_id = self.services.bells, interaction.user.id
        guild_id = origin.installed_guild_id(interaction)
        ringing = await bells.require_answerable(route.bell, user_id, guild_id)
        writes = bells.answer_writes(ringing, user_id)
        try:
            turn = await visits.act(
                interaction, bell.answer, show_news=False, extra_writes=lambda _: writes
            )
        except sqlite3.IntegrityError:
            # The bell filled up or ended meanwhile. Checking again raises the refusal that says so.
            await bells.require_answerable(route.bell, user_id, guild_id)
            raise
        after = await bells.read_bell(route.bell, ringing.bell.guild_id)
        still_ringing = after if isinstance(after, RingingBell) else None
        await show(interaction, bell_post.answered_screen(turn, ringing, still_ringing))

    @handles(RunOn)
    async def restart_own_clock(self, interaction: Interaction, _: RunOn) -> None:
        """Restart the clock that other players' answers stopped, unless death is still near."""
        turn = await visits.act(interaction, bell.release_clock)
        was_released = bell.may_release_clock(turn.game)
        message = "**The clock runs again.**" if was_released else CHOICE_EXPIRED
        await show(interaction, panel(turn, message))
