"""The all-time boards, and the parts that every board is made of."""

from dataclasses import replace

from discord import Colour, Embed

from bot.routes.contests import Race, SeasonBoard
from bot.routes.places import Boards
from bot.screens.kit import frame, words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from db.boards import Board, BoardPage, BoardRow, Contest
from db.runs import RunState
from game.content import Content

TITLES: dict[Board | Contest, str] = {
    Contest.SEASON: "The season",
    Contest.RACE: "The race",
    Board.DAYS: "Longest line",
    Board.DEPTH: "Deepest dig",
    Board.FIRST_DIGGER: "Longest first digger",
    Board.TILES: "Most tiles",
    Board.DISCOVERIES: "Most discoveries",
    Board.SOULS: "Largest village",
    Board.SAVED: "Most souls saved",
}
_FIRST_MARKS = dict.fromkeys((Board.DAYS, Board.FIRST_DIGGER), "It counts from your first dawn.")
_FIRST_MARKS[Board.SAVED] = "It counts those in your `/refuge` as the line ends."
# Of the line: the digger who set the mark may since have fallen.
_UNDER_WAY: dict[str | None, str] = {RunState.LIVING: "line goes on", RunState.PAUSED: "paused"}
_NAMING = "Players are named here only if they choose so in /settings"
_HIDDEN = (
    "An admin has hidden you in this server, so you are not on its boards and cannot win its "
    "seasons. Your scores are kept, and **Everywhere** still ranks them."
)
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def board_page(content: Content, found: BoardPage, shown: Boards, *, in_server: bool) -> Screen:
    below = "" if found.own else _FIRST_MARKS.get(shown.board, "")
    embed = listing(TITLES[shown.board], found, words.name(content, shown.challenge), below=below)
    top = replace(shown, page=0)
    names = {"": "Any run"} | {key: entry.name for key, entry in content.challenges.items()}
    filters = [
        Option(name, replace(top, challenge=key), selected=key == shown.challenge)
        for key, name in names.items()
    ]
    return Screen(
        [embed],
        [
            menu(shown.board, top),
            Menu("Challenge", filters),
            frame.pager(found.page, found.pages, lambda page: replace(shown, page=page)),
            [other_scope(top), frame.HOME] if in_server else [frame.HOME],
        ],
        private=found.reader_is_hidden,
    )


def listing(
    title: str, found: BoardPage, filtered: str = "", *, above: str = "", below: str = ""
) -> Embed:
    board, own, is_global = found.ranking.board, found.own, not found.ranking.scope
    rows = [standing(board, row, own=row == own) for row in found.rows]
    if found.reader_is_hidden:
        caller, below = _HIDDEN, ""
    elif own is None:
        caller = "You are not on this board."
    elif own in found.rows:
        caller = f"You are **{words.ordinal(own.rank)}** of {found.players:,}."
    else:
        rank, mark = words.ordinal(own.rank), score(board, own)
        caller = f"You are **{rank}** of {found.players:,}, with {mark}."
    body = words.lines(*rows) or "Nobody has made a mark here."
    embed = Embed(
        title=words.dotted(title, "everywhere" if is_global else "this server", filtered),
        description=frame.fitted([above, body, words.lines(caller, below), _pace(found)]),
        colour=Colour.gold(),
    )
    page = f"Page {found.page + 1:,} of {found.pages:,}"
    return embed.set_footer(text=words.dotted(page, _NAMING if is_global else ""))


def _pace(found: BoardPage) -> str:
    shown, present = found.ranking.pace, found.present_pace
    if present is None:
        return ""
    if shown == present:
        return (
            f"*The host has changed the game's pace to {present:,}×. Runs begun at another are "
            "ranked apart.*"
        )
    return (
        f"*The host has changed the game's pace to {present:,}×. Your run keeps {shown:,}×, and "
        "this board ranks those that do. `/newrun` joins the others, who play for the season's "
        "prize.*"
    )


def way_to(
    board: Board | Contest, *, everywhere: bool, challenge: str = ""
) -> Boards | SeasonBoard | Race:
    if isinstance(board, Board):
        return Boards(board, everywhere, challenge)
    return SeasonBoard(everywhere) if board is Contest.SEASON else Race(everywhere)


def menu(board: Board | Contest, shown: Boards | SeasonBoard | Race) -> Menu:
    challenge = shown.challenge if isinstance(shown, Boards) else ""
    ways = {key: way_to(key, everywhere=shown.everywhere, challenge=challenge) for key in TITLES}
    return Menu("Board", [Option(TITLES[k], way, selected=k is board) for k, way in ways.items()])


def other_scope(shown: Boards | SeasonBoard | Race) -> Button:
    label = "This server" if shown.everywhere else "Everywhere"
    return Button(label, replace(shown, everywhere=not shown.everywhere))


def standing(board: Board | Contest, row: BoardRow, *, own: bool = False) -> str:
    place = f"{_MEDALS.get(row.rank, '')} `{row.rank}`".lstrip()
    text = words.dotted(
        f"{place} **{score(board, row)}**",
        who(row.digger, row.player_name),
        _UNDER_WAY.get(row.under_way, "") if isinstance(board, Board) else "",
    )
    return f"{text} ← you" if own else text


def who(digger: str, player: str | None) -> str:
    name = words.plain(digger) or "A digger"
    return f"{name} ({words.plain(player)})" if player else name


def score(board: Board | Contest, row: BoardRow) -> str:
    match board:
        case Contest.SEASON:
            return words.count(row.value, "point")
        case Contest.RACE:
            return f"{row.value} m, {words.count(-row.tiebreak, 'tile')}"
        case Board.DAYS | Board.FIRST_DIGGER:
            return words.count(row.value, "day")
        case Board.DEPTH:
            return f"{row.value} m by day {row.tiebreak:,}"
        case Board.TILES:
            return words.count(row.value, "tile")
        case Board.DISCOVERIES:
            return words.count(row.value, "discovery", "discoveries")
        case Board.SOULS | Board.SAVED:
            return words.count(row.value, "soul")
