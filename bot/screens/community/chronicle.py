"""A server's daily post: news only, and of much news the best.

It is never edited, so it says only what happened: no forecast and no countdown.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from discord import ButtonStyle, Colour, Embed

from bot.art import Picture
from bot.routes import Home
from bot.routes.contests import SeasonBoard
from bot.routes.hold import HoldPage
from bot.screens.community import boards
from bot.screens.community.contests import omen_name, season_name
from bot.screens.hold import report
from bot.screens.kit import event_words, frame, words
from bot.screens.kit.screen import Button, Screen
from bot.turns.deeds import KINDS
from bot.turns.open_hold import HoldTurn
from db.boards import Board, BoardRow, Contest
from db.deeds import Deed
from db.seasons import Winner
from game.content import Content
from game.state.events import Happened
from game.state.run import name_or_number

TOLD, OF_A_KIND = 6, 3
"""The most deeds that a post tells one by one."""
EVERYDAY = 50
"""Of a kind that weighs less, one is enough."""

LEADS: dict[Board | Contest, str] = {
    Contest.SEASON: "🏁 {leader} took the lead in the season, with {mark} to {second}'s {other}.",
    Board.DAYS: "⏳ {leader}'s line became the longest here: {mark}, past {second}'s {other}.",
    Board.DEPTH: "🕳️ {leader} dug the deepest mine here: {mark}, below {second}'s {other} m.",
    Board.SAVED: "🛖 {leader} passed everyone here in souls saved: {mark}, to {second}'s {other}.",
}
"""The boards on which a new leader is news."""

_UNNAMED = "a private digger"


@dataclass(frozen=True, slots=True)
class Lead:
    board: Board | Contest
    first: BoardRow
    second: BoardRow


@dataclass(slots=True)
class Chronicle:
    """One server's news since its last post."""

    number: int
    season: int
    winner: Winner | None
    leads: list[Lead]
    deeds: list[Deed]
    untold: Counter[str]
    """By kind of deed, how many players did not fit."""
    names: Mapping[int, str]
    """Of the winner and the leaders, where a post may name them."""
    hold: HoldTurn | None
    siege_ended: bool


def chosen(best: Sequence[Deed]) -> list[Deed]:
    first = {deed.kind: deed for deed in reversed(best)}
    return [d for d in best if KINDS[d.kind].weight >= EVERYDAY or d is first[d.kind]][:TOLD]


def chronicle_post(content: Content, news: Chronicle, picture: Picture) -> Screen:
    # Each kind's sentences come round in turn, within a post and from one day to the next.
    deeds = [_told(content, deed, news.number + place) for place, deed in enumerate(news.deeds)]
    rest = words.series(
        f"{n:,} {KINDS[kind].caption}"
        for kind, n in news.untold.items()
        if n >= OF_A_KIND or KINDS[kind].weight >= EVERYDAY
    )
    text = frame.fitted(
        [
            words.lines(_crowned(news), *(_led(news, lead) for lead in news.leads)),
            words.lines(*deeds, f"*Of the others, {rest}.*" if rest else ""),
            _hold(news),
            f"-# From the season of {season_name(news.season)}.",
        ]
    )
    embed = _page(text)
    buttons = [
        Button("Begin", Home(), ButtonStyle.primary, "⛏️"),
        Button("The season", SeasonBoard()),
        Button("The Hold", HoldPage()),
    ]
    embed.set_footer(text="Begin starts your own village, or opens the one that you have.")
    return Screen([embed], [buttons], frame.attach(embed, picture))


def first_post() -> Screen:
    """Sent when a channel is chosen, to find out whether the bot may post there."""
    return Screen([_page("It will be kept here: one post a day, when there is news.")])


def _page(text: str) -> Embed:
    return Embed(title="The chronicle", description=text, colour=Colour.dark_gold())


def _named(name: str | None) -> str:
    return f"**{words.plain(name)}**" if name else _UNNAMED


def _crowned(news: Chronicle) -> str:
    if not (winner := news.winner):
        return ""
    who, points = _named(news.names.get(winner.user_id)), words.count(winner.points, "point")
    return (
        f"👑 The season of {season_name(winner.season)} went to {who}, with {points}, first of "
        f"{winner.players:,}. Everyone started level again, on a new Harrow."
    )


def _hold(news: Chronicle) -> str:
    """A sleeping Hold is no news."""
    if not (turn := news.hold):
        return ""
    ended = report.outcome(turn.hold.last) if turn.hold.last and news.siege_ended else ""
    stands = "" if turn.hold.is_asleep else report.so_far(turn)
    return words.lines("🏰 **The Hold**", ended, stands) if ended or stands else ""


def _led(news: Chronicle, lead: Lead) -> str:
    emoji, _, told = LEADS[lead.board].partition(" ")
    leader, second = (_named(news.names.get(row.user_id)) for row in (lead.first, lead.second))
    mark, other = boards.score(lead.board, lead.first), f"{lead.second.value:,}"
    sentence = told.format(leader=leader, second=second, mark=mark, other=other)
    return f"{emoji} {words.capital(sentence)}"


def _told(content: Content, deed: Deed, turn: int) -> str:
    kind = KINDS[deed.kind]
    sentence = kind.sentences[turn % len(kind.sentences)].format(
        player=_named(deed.player_name),
        digger=words.plain(name_or_number(deed.digger, deed.generation)),
        nth=words.ordinal(deed.generation),
        day=f"{deed.day:,}",
        n=f"{int(deed.detail) if deed.detail.isdigit() else deed.amount:,}",
        name=(omen_name if kind.event is Happened.TRIAL_JUDGED else words.name)(
            content, deed.detail
        ),
        fate=event_words.fate(deed.detail),
    )
    relic = content.relics.get(deed.detail) if kind.event is Happened.RELIC_KEPT else None
    return words.sentences(f"{kind.emoji} {sentence}", f"*{relic.blurb}*" if relic else "")
