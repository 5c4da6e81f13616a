"""The leaderboards."""

from dataclasses import replace

from discord import Colour, Embed

from bot.routes.places import Boards
from bot.screens.kit import frame, words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from db.boards import Board, BoardPage, BoardRow
from db.runs import RunState
from game.content import Content

TITLES = {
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
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def board_page(content: Content, found: BoardPage, shown: Boards, *, in_server: bool) -> Screen:
    board, own = shown.board, found.own
    rows = [standing(board, row, own=row == own) for row in found.rows]
    if own is None:
        caller = words.sentences("You are not on this board yet.", _FIRST_MARKS.get(board, ""))
    elif own in found.rows:
        caller = f"You are **{words.ordinal(own.rank)}** of {found.players:,}."
    else:
        rank, mark = words.ordinal(own.rank), score(board, own)
        caller = f"You are **{rank}** of {found.players:,}, with {mark}."
    embed = Embed(
        title=words.dotted(
            TITLES[board],
            "everywhere" if shown.everywhere else "this server",
            words.name(content, shown.challenge),
        ),
        description=f"{words.lines(*rows) or 'Nobody has made a mark here.'}\n\n{caller}",
        colour=Colour.gold(),
    )
    naming = _NAMING if shown.everywhere else ""
    embed.set_footer(text=words.dotted(f"Page {found.page + 1:,} of {found.pages:,}", naming))

    top = replace(shown, page=0)
    boards = [
        Option(title, replace(top, board=key), selected=key is board)
        for key, title in TITLES.items()
    ]
    names = {"": "Any run"} | {key: entry.name for key, entry in content.challenges.items()}
    filters = [
        Option(name, replace(top, challenge=key), selected=key == shown.challenge)
        for key, name in names.items()
    ]
    other_scope = Button(
        "This server" if shown.everywhere else "Everywhere",
        replace(top, everywhere=not shown.everywhere),
    )
    return Screen(
        [embed],
        [
            Menu("Board", boards),
            Menu("Challenge", filters),
            frame.pager(found.page, found.pages, lambda page: replace(shown, page=page)),
            [other_scope, frame.HOME] if in_server else [frame.HOME],
        ],
    )


def standing(board: Board, row: BoardRow, *, own: bool = False) -> str:
    place = f"{_MEDALS.get(row.rank, '')} `{row.rank}`".lstrip()
    text = words.dotted(
        f"{place} **{score(board, row)}**",
        who(row.digger, row.player_name),
        _UNDER_WAY.get(row.under_way, ""),
    )
    return f"{text} ← you" if own else text


def who(digger: str, player: str | None) -> str:
    name = words.plain(digger) or "A digger"
    return f"{name} ({words.plain(player)})" if player else name


def score(board: Board, row: BoardRow) -> str:
    match board:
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
