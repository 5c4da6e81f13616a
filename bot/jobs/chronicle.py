"""Composes each server's chronicle, as the queue of posts comes to it."""

from collections import Counter
from collections.abc import Iterable

from bot import months
from bot.art import fireside, survey
from bot.art.fireside import Guest
from bot.clock import Clock
from bot.jobs.posts import Post
from bot.screens.community.chronicle import (
    LEADS,
    OF_A_KIND,
    Chronicle,
    Lead,
    chosen,
    chronicle_post,
)
from bot.servers import Servers
from bot.turns.deeds import KINDS
from bot.turns.holds import Holds
from bot.turns.open_hold import HoldTurn
from bot.turns.turns import Turns
from db import chronicles, deeds, names, seasons
from db.boards import Board, Contest
from db.chronicles import Leader, Span
from db.database import Database
from db.runs import RunState
from db.seasons import Winner
from game.state.run import name_or_number

_WINNER_IS_NEWS_DAYS = 7
_WEIGHTS = {key: kind.weight for key, kind in KINDS.items()}


class Chronicler:
    def __init__(
        self, db: Database, clock: Clock, turns: Turns, holds: Holds, servers: Servers
    ) -> None:
        self._holds = holds
        self._db, self._clock, self._turns, self._servers = db, clock, turns, servers

    async def compose(self, guild_id: int, number: int) -> Post | None:
        """None on a day with no news. Asked again, it tells of the same span."""
        db = self._db
        await db.write(chronicles.begin(guild_id, number, self._clock.now()))
        span = await chronicles.span(db, guild_id)
        if span is None or span.number != number:
            return None
        leads, winner = await self._leads(guild_id, span), await self._winner(guild_id, span)
        best = await deeds.best_in_server(db, guild_id, span.after, span.up_to, _WEIGHTS, OF_A_KIND)
        told = chosen([deed for deed, _ in best])
        hold = await self._holds.peek(guild_id)
        siege_ended = await self._siege_ended(guild_id, span, hold)
        if not (leads or winner or told or siege_ended):
            return None
        untold = Counter({deed.kind: alike for deed, alike in best}) - Counter(d.kind for d in told)
        ranked = [row.user_id for lead in leads for row in (lead.first, lead.second)]
        ranked += [winner.user_id] if winner else []
        named = await names.of_members(db, guild_id, ranked)
        news = Chronicle(
            number, self._turns.season(), winner, leads, told, untold, named, hold, siege_ended
        )
        picture = fireside.fireside(await self._guests(news))
        return Post(chronicle_post(self._turns.content, news, picture), is_final=True)

    async def _siege_ended(self, guild_id: int, span: Span, turn: HoldTurn | None) -> bool:
        """One in which nobody stood watch is no news."""
        if not (turn and (last := turn.hold.last) and last.watches):
            return False
        is_fresh = turn.unix(0) > self._clock.unix(span.after)
        return is_fresh and await chronicles.tell_siege(
            self._db, guild_id, span.number, last.number
        )

    async def _winner(self, guild_id: int, span: Span) -> Winner | None:
        """Told by the first chronicle of the next season, or by a later one if they were late."""
        for winner in (await seasons.winners(self._db, guild_id, self._turns.season()))[:1]:
            since = max(span.number_before, span.number - _WINNER_IS_NEWS_DAYS)
            if since < (winner.told_in or months.end_of(winner.season).toordinal()) <= span.number:
                return winner
        return None

    async def _leads(self, guild_id: int, span: Span) -> list[Lead]:
        """A lead is news when it changes hands, and never because it grew."""
        known, leads = await chronicles.leaders(self._db, guild_id), []
        for board in LEADS:
            key = str(self._turns.season()) if board is Contest.SEASON else ""
            rows = (await self._servers.members.board(guild_id, board, key)).rows
            if not rows:
                continue
            first, second, leader = rows[0], rows[1] if rows[1:] else None, known.get(board)
            # Two living lines are level but for who was last looked at.
            if second and board is Board.DAYS and second.under_way == RunState.LIVING:
                continue
            if second and (first.value, first.tiebreak) == (second.value, second.tiebreak):
                continue
            if leader is None or leader.user_id != first.user_id:
                is_news = leader or (board is Contest.SEASON and first.at > span.after)
                leader = Leader(first.user_id, span.number if is_news else None)
                await self._db.write(chronicles.set_leader(guild_id, board, leader))
            if second and leader.told_in == span.number:
                leads.append(Lead(board, first, second))
        return leads

    async def _guests(self, news: Chronicle) -> list[Guest]:
        guests: dict[int, Guest] = {}
        for user_id, digger, generation, caption, is_ghost in _cast(news):
            if user_id in guests or len(guests) == fireside.MOST:
                continue
            if turn := await self._turns.peek(user_id):
                game = turn.game
                look, name = survey.present_look(game), game.run.digger_name
                for ancestor in game.save.lineage:
                    if ancestor.gen == generation and ancestor.cosmetics is not None:
                        look = survey.look_of(game, ancestor.cosmetics, generation)
                name = name_or_number(digger, generation) if generation else name
                guests[user_id] = Guest(name, caption, look, is_ghost)
        return [*guests.values()]


def _cast(news: Chronicle) -> Iterable[tuple[int, str, int, str, bool]]:
    """Who is drawn, the best news first. Generation 0 is the present digger."""
    if news.winner and news.winner.user_id in news.names:
        yield news.winner.user_id, "", 0, "won the season", False
    for deed in news.deeds:
        kind = KINDS[deed.kind]
        yield deed.user_id, deed.digger, deed.generation, kind.caption, kind.is_a_death
    for lead in news.leads:
        if lead.first.user_id in news.names:
            yield lead.first.user_id, "", 0, "took the lead", False
