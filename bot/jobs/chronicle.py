"""Builds a server's chronicle: a daily post of members' deeds, new leaders and winners.

A digger is a player's character, and a season is a monthly contest. The Hold is the server's shared
fortress, which members defend in sieges by standing watch.
"""

from collections import Counter
from collections.abc import Iterable

from bot import months
from bot.art import chronicle, from_save
from bot.art.chronicle import FeaturedDigger
from bot.clock import Clock
from bot.jobs.posts import Post
from bot.screens.community.chronicle import (
    DEEDS_PER_KIND,
    LEAD_TEXTS,
    Chronicle,
    NewLeader,
    choose_deeds,
    chronicle_post,
)
from bot.servers import Servers
from bot.turns.deeds import DEED_KINDS
from bot.turns.holds import Holds, HoldView
from bot.turns.turns import Turns
from db import chronicles, names, seasons
from db.boards import Board, Contest
from db.chronicles import Leader, Span
from db.database import Database
from db.runs import RunState
from db.seasons import Winner
from game.state.run import name_or_number

_WINNER_IS_NEWS_DAYS = 7  # A winner who was named longer ago than this is not announced.
_WEIGHTS = {key: kind.weight for key, kind in DEED_KINDS.items()}


class Chronicler:
    def __init__(
        self, db: Database, clock: Clock, turns: Turns, holds: Holds, servers: Servers
    ) -> None:
        self._db, self._clock, self._turns = db, clock, turns
        self._holds, self._servers = holds, servers

    async def compose(self, guild_id: int, number: int) -> Post | None:
        """Build chronicle `number` (its date's `toordinal()`), or return None if it has no news.

        The span of time that it covers is stored first, so a retry covers the same span.
        """
        db = self._db
        await db.write(chronicles.begin(guild_id, number, self._clock.now()))
        span = await chronicles.span(db, guild_id)
        if span is None or span.number != number:
            return None
        leads = await self._new_leaders(guild_id, span)
        winner = await self._new_winner(guild_id, span)
        top_deeds = await chronicles.top_deeds(db, guild_id, span, _WEIGHTS, DEEDS_PER_KIND)
        listed = choose_deeds([deed for deed, _ in top_deeds])
        hold = await self._holds.peek(guild_id)
        siege_ended = await self._claim_siege_news(guild_id, span, hold)
        if not (leads or winner or listed or siege_ended):
            return None
        count_by_kind = Counter({deed.kind: count for deed, count in top_deeds})
        unlisted = count_by_kind - Counter(deed.kind for deed in listed)
        user_ids = [row.user_id for lead in leads for row in (lead.first, lead.second)]
        user_ids += [winner.user_id] if winner else []
        named = await names.of_members(db, guild_id, user_ids)
        news = Chronicle(
            number, self._turns.season(), winner, leads, listed, unlisted, named, hold, siege_ended
        )
        picture = chronicle.chronicle_picture(await self._diggers_to_draw(news))
        return Post(chronicle_post(self._turns.content, news, picture), is_final=True)

    async def _claim_siege_news(self, guild_id: int, span: Span, view: HoldView | None) -> bool:
        """Reserve a siege's end for this chronicle. False if none ended, or nobody stood watch."""
        if not (view and (last := view.hold.last) and last.watches):
            return False
        ended_at = view.unix(0)  # The present siege began at the moment that the last one ended.
        return ended_at > self._clock.unix(span.after) and await chronicles.reserve_siege_news(
            self._db, guild_id, span.number, last.number
        )

    async def _new_winner(self, guild_id: int, span: Span) -> Winner | None:
        """Return the latest season winner, if named lately and since the previous chronicle."""
        if not (winners := await seasons.winners(self._db, guild_id, self._turns.season())):
            return None
        latest = winners[0]
        since = max(span.number_before, span.number - _WINNER_IS_NEWS_DAYS)
        named_on = latest.told_in or months.end_of(latest.season).toordinal()
        return latest if since < named_on <= span.number else None

    async def _new_leaders(self, guild_id: int, span: Span) -> list[NewLeader]:
        """Return the changes of first place on the leaderboards, and store each new leader."""
        stored_leaders, leads = await chronicles.leaders(self._db, guild_id), []
        for board in LEAD_TEXTS:
            key = str(self._turns.season()) if board is Contest.SEASON else ""
            rows = (await self._servers.members.board(guild_id, board, key)).rows
            if not rows:
                continue
            first, second = rows[0], rows[1] if len(rows) > 1 else None
            leader = stored_leaders.get(board)
            # Two living runs gain days equally, so the one simulated last only seems to lead.
            if second and board is Board.DAYS and second.run_state == RunState.LIVING:
                continue
            if second and (first.value, first.tiebreak) == (second.value, second.tiebreak):
                continue
            if leader is None or leader.user_id != first.user_id:
                # A board's first leader is no news, except in a season that has just begun.
                is_news = leader or (board is Contest.SEASON and first.at > span.after)
                leader = Leader(first.user_id, span.number if is_news else None)
                await self._db.write(chronicles.set_leader(guild_id, board, leader))
            if second and leader.told_in == span.number:
                leads.append(NewLeader(board, first, second))
        return leads

    async def _diggers_to_draw(self, news: Chronicle) -> list[FeaturedDigger]:
        featured: dict[int, FeaturedDigger] = {}
        for user_id, digger, generation, caption, is_ghost in _people_in_the_news(news):
            if user_id in featured or len(featured) == chronicle.MAX_DIGGERS:
                continue
            if turn := await self._turns.peek(user_id):
                game = turn.game
                look = from_save.current_appearance(game)
                for ancestor in game.save.lineage:
                    if ancestor.gen == generation and ancestor.cosmetics is not None:
                        look = from_save.appearance_of(game, ancestor.cosmetics, generation)
                name = name_or_number(digger, generation) if generation else game.run.digger_name
                featured[user_id] = FeaturedDigger(name, caption, look, is_ghost)
        return [*featured.values()]


def _people_in_the_news(news: Chronicle) -> Iterable[tuple[int, str, int, str, bool]]:
    """Yield (user id, digger's name, generation or 0 for the current one, caption, is dead)."""
    if news.winner and news.winner.user_id in news.names:
        yield news.winner.user_id, "", 0, "won the season", False
    for deed in news.deeds:
        kind = DEED_KINDS[deed.kind]
        yield deed.user_id, deed.digger, deed.generation, kind.caption, kind.is_a_death
    for lead in news.leads:
        if lead.first.user_id in news.names:
            yield lead.first.user_id, "", 0, "took the lead", False
