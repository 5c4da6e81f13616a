"""The chronicle: a server's daily post with the most notable news of its players.

A deed is one news item, such as a digger's death. The Hold is the server's shared fortress. The
post is never edited, so it reports only the past, with no forecast or countdown.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from discord import ButtonStyle, Colour

from bot.art import Picture
from bot.routes import Home
from bot.routes.community import HoldPage, SeasonBoard
from bot.screens.community import boards
from bot.screens.community.contests import omen_name, season_name
from bot.screens.hold import report
from bot.screens.kit import event_words, frame, words
from bot.screens.kit.screen import Button, Screen
from bot.turns.deeds import DEED_KINDS
from bot.turns.holds import HoldView
from db.boards import Board, BoardRow, Contest
from db.chronicles import Deed
from db.seasons import Winner
from game.content import Content
from game.state.events import EventKind
from game.state.run import name_or_number

_TITLE = "The chronicle"
_MAX_DEEDS = 6  # The most deeds that get a sentence each. The rest are at most counted.
DEEDS_PER_KIND = 3  # The most deeds of one kind that the caller passes to `choose_deeds`.
_MIN_MINOR_COUNT = 3  # Left-out deeds of a minor kind are mentioned only if there are this many.
_MAJOR_WEIGHT = 50  # A kind of deed with a lower weight is minor, and gets one sentence at most.

LEAD_TEXTS: dict[Board | Contest, str] = {  # Only on these boards is a new leader news.
    Contest.SEASON: "🏁 {leader} took the lead in the season, with {score} to {second}'s {other}.",
    Board.DAYS: "⏳ {leader}'s line became the longest here: {score}, past {second}'s {other}.",
    Board.DEPTH: "🕳️ {leader} dug the deepest mine here: {score}, below {second}'s {other} m.",
    Board.SAVED: "🛖 {leader} passed everyone here in souls saved: {score}, to {second}'s {other}.",
}


@dataclass(frozen=True, slots=True)
class NewLeader:
    board: Board | Contest
    first: BoardRow
    second: BoardRow


@dataclass(slots=True)
class Chronicle:
    date_ordinal: int  # The post's day, as a date ordinal.
    season: int  # The month, as YYYYMM.
    winner: Winner | None  # Set if a season's winner is still to be announced.
    leads: list[NewLeader]
    deeds: list[Deed]
    left_out: Counter[str]  # For each kind, how many players' deeds got no sentence.
    names: Mapping[int, str]  # By user id, for the winner and leaders whose names may be shown.
    hold: HoldView | None
    siege_ended: bool  # Whether a siege of the Hold has ended since the last post.


def choose_deeds(best: Sequence[Deed]) -> list[Deed]:
    """Return the deeds that get a sentence each, from a list that is sorted best first."""
    top_of_kind = {deed.kind: deed for deed in reversed(best)}
    kept = [
        d for d in best if DEED_KINDS[d.kind].weight >= _MAJOR_WEIGHT or d is top_of_kind[d.kind]
    ]
    return kept[:_MAX_DEEDS]


def chronicle_post(content: Content, news: Chronicle, picture: Picture) -> Screen:
    # Rotate through each kind's sentences, both within a post and from one day to the next.
    deeds = [_deed_line(content, deed, n) for n, deed in enumerate(news.deeds, news.date_ordinal)]
    others = words.series(
        f"{n:,} {DEED_KINDS[kind].caption}"
        for kind, n in news.left_out.items()
        if n >= _MIN_MINOR_COUNT or DEED_KINDS[kind].weight >= _MAJOR_WEIGHT
    )
    paragraphs = [
        words.lines(_winner_line(news), *(_lead_line(news, lead) for lead in news.leads)),
        words.lines(*deeds, f"*Of the others, {others}.*" if others else ""),
        _hold_text(news),
        f"-# From the season of {season_name(news.season)}.",
    ]
    embed = frame.new_embed(_TITLE, Colour.dark_gold(), *paragraphs)
    buttons = [
        Button("Begin", Home(), ButtonStyle.primary, "⛏️"),
        Button("The season", SeasonBoard()),
        Button("The Hold", HoldPage()),
    ]
    embed.set_footer(text="Begin starts your own village, or opens the one that you have.")
    return Screen([embed], [buttons], frame.attach_picture(embed, picture))


def channel_test_post() -> Screen:
    """Return the test post, which shows whether the bot may post in a newly chosen channel."""
    text = "It will be kept here: one post a day, when there is news."
    return Screen([frame.new_embed(_TITLE, Colour.dark_gold(), text)])


def _bold_name(name: str | None) -> str:
    return f"**{words.escape(name)}**" if name else "a private digger"


def _winner_line(news: Chronicle) -> str:
    if not (winner := news.winner):
        return ""
    who, points = _bold_name(news.names.get(winner.user_id)), words.count(winner.points, "point")
    return (
        f"👑 The season of {season_name(winner.season)} went to {who}, with {points}, first of "
        f"{winner.players:,}. Everyone started level again, on a new Harrow."
    )


def _hold_text(news: Chronicle) -> str:
    if not (view := news.hold):
        return ""
    ended = report.outcome(view.hold.last) if view.hold.last and news.siege_ended else ""
    progress = "" if view.hold.is_asleep else report.so_far(view)
    return words.lines("🏰 **The Hold**", ended, progress) if ended or progress else ""


def _lead_line(news: Chronicle, lead: NewLeader) -> str:
    emoji, _, template = LEAD_TEXTS[lead.board].partition(" ")
    leader, second = (_bold_name(news.names.get(row.user_id)) for row in (lead.first, lead.second))
    score, other = boards.score_text(lead.board, lead.first), f"{lead.second.value:,}"
    sentence = template.format(leader=leader, second=second, score=score, other=other)
    return f"{emoji} {words.capital(sentence)}"


def _deed_line(content: Content, deed: Deed, variant: int) -> str:
    """Word a deed. Its `detail` is an id, a cause of death or a number, depending on its kind."""
    kind = DEED_KINDS[deed.kind]
    name_of = omen_name if kind.event is EventKind.OMEN_ENDED else words.name
    sentence = kind.sentences[variant % len(kind.sentences)].format(
        player=_bold_name(deed.player_name),
        digger=words.escape(name_or_number(deed.digger, deed.generation)),
        nth=words.ordinal(deed.generation),
        day=f"{deed.day:,}",
        n=f"{int(deed.detail) if deed.detail.isdigit() else deed.amount:,}",
        name=name_of(content, deed.detail),
        fate=event_words.fate_text(deed.detail),
    )
    relic = content.relics.get(deed.detail) if kind.event is EventKind.RELIC_KEPT else None
    return words.sentences(f"{kind.emoji} {sentence}", f"*{relic.blurb}*" if relic else "")
