"""Answering another member's bell, and giving up the hold that one's own has bought."""

import sqlite3

from bot.interactions import place
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes.bell import AnswerBell, RunOn
from bot.screens.community import bell_post
from bot.screens.home.panel import PASSED, panel
from bot.turns.belfry import Call
from game import bell


class Bells(GameCog):
    @handles(AnswerBell)
    async def answer(self, interaction: Interaction, route: AnswerBell) -> None:
        belfry, user_id = self.bot.belfry, interaction.user.id
        asked = route.bell, user_id, place.our_server(interaction)
        call = await belfry.call_for(*asked)
        rows = belfry.sent(call, user_id)
        try:
            turn = await visits.take(interaction, bell.answer, tell=False, sends=lambda _: rows)
        except sqlite3.IntegrityError:  # Another turn came first, and nothing of this one is kept.
            await belfry.call_for(*asked)
            raise
        after = await belfry.listen(route.bell, call.bell.guild_id)
        heard = after if isinstance(after, Call) else None
        await show(interaction, bell_post.answered(turn, call, heard))

    @handles(RunOn)
    async def run_on(self, interaction: Interaction, _: RunOn) -> None:
        turn = await visits.take(interaction, bell.run_on)
        did = "**The clock runs again.**" if bell.may_run_on(turn.game) else PASSED
        await show(interaction, panel(turn, did))
