"""The all-time leaderboards, and the embed and menu that the season and race boards also use."""

from dataclasses import replace
from typing import assert_never

from discord import Colour, Embed

from bot.routes.community import Race, SeasonBoard
from bot.routes.navigation import Boards
from bot.screens.kit import frame, words
from bot.screens.kit.screen import Button, Menu, Option, Row, Screen
from db.boards import Board, BoardPage, BoardRow, Contest
from db.runs import RunState
from game.content import Content

BoardRoute = Boards | SeasonBoard | Race

TITLES: dict[Board | Contest, str] = {  # Every board, in the order of the menus.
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
# Shown to a reader who is not on the board yet.
_HOW_TO_JOIN = dict.fromkeys((Board.DAYS, Board.FIRST_DIGGER), "It counts from your first dawn.")
_HOW_TO_JOIN[Board.SAVED] = "It counts those in your `/refuge` as the line ends."
# These describe the whole run, which goes on through heirs after the digger on the board dies.
_RUN_STATES: dict[str | None, str] = {RunState.LIVING: "line goes on", RunState.PAUSED: "paused"}
_NAMES_FOOTER = "Players are named here only if they choose so in /settings"
_HIDDEN_NOTE = (
    "An admin has hidden you in this server, so you are not on its boards and cannot win its "
    "seasons. Your scores are kept, and **Everywhere** still ranks them."
)
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def all_time_screen(
    content: Content, results: BoardPage, route: Boards, *, in_server: bool
) -> Screen:
    below = "" if results.own else _HOW_TO_JOIN.get(route.board, "")
    title, challenge = TITLES[route.board], words.name(content, route.challenge)
    first_page = replace(route, page=0)
    names = {"": "Any run"} | {key: entry.name for key, entry in content.challenges.items()}
    filters = [
        Option(name, replace(first_page, challenge=key), selected=key == route.challenge)
        for key, name in names.items()
    ]
    embed = board_embed(title, results, challenge, below=below)
    buttons = [scope_button(first_page), frame.HOME] if in_server else [frame.HOME]
    return board_screen(embed, results, route, buttons, Menu("Challenge", filters))


def board_screen(
    embed: Embed, results: BoardPage, route: BoardRoute, buttons: Row, *filters: Menu
) -> Screen:
    """Return a screen with the embed, the menu of boards, `filters`, a pager and `buttons`."""
    pager = frame.page_buttons(results.page, results.pages, lambda page: replace(route, page=page))
    rows: list[Row] = [board_menu(results.ranking.board, route), *filters, pager, buttons]
    return Screen([embed], rows, private=results.reader_is_hidden)


def board_embed(
    title: str, results: BoardPage, filter_name: str = "", *, above: str = "", below: str = ""
) -> Embed:
    """Return one page of a ranking with the reader's place, between `above` and `below`."""
    board, own, is_global = results.ranking.board, results.own, not results.ranking.scope
    rows = [_row_text(board, row, is_own=row == own) for row in results.rows]
    if results.reader_is_hidden:
        own_line, below = _HIDDEN_NOTE, ""
    elif own is None:
        own_line = "You are not on this board."
    elif own in results.rows:
        own_line = f"You are **{words.ordinal(own.rank)}** of {results.players:,}."
    else:
        rank, own_score = words.ordinal(own.rank), score_text(board, own)
        own_line = f"You are **{rank}** of {results.players:,}, with {own_score}."
    body = words.lines(*rows) or "Nobody has made a mark here."
    heading = words.dotted(title, "everywhere" if is_global else "this server", filter_name)
    paragraphs = [above, body, words.lines(own_line, below), _pace_note(results)]
    embed = frame.new_embed(heading, Colour.gold(), *paragraphs)
    page = f"Page {results.page + 1:,} of {results.pages:,}"
    return embed.set_footer(text=words.dotted(page, _NAMES_FOOTER if is_global else ""))


def _pace_note(results: BoardPage) -> str:
    """Explain that each pace (game speed) is ranked apart. Empty if only one is in use."""
    board_pace, host_pace = results.ranking.pace, results.present_pace
    if host_pace is None:
        return ""
    change = f"The host has changed the game's pace to {host_pace:,}×."
    if board_pace == host_pace:
        return f"*{change} Runs begun at another are ranked apart.*"
    return (
        f"*{change} Your run keeps {board_pace:,}×, and this board ranks those that do. "
        "`/newrun` joins the others, who play for the season's prize.*"
    )


def route_to(board: Board | Contest, *, everywhere: bool, challenge: str = "") -> BoardRoute:
    if isinstance(board, Board):
        return Boards(board, everywhere, challenge)
    return SeasonBoard(everywhere) if board is Contest.SEASON else Race(everywhere)


def board_menu(board: Board | Contest, route: BoardRoute) -> Menu:
    challenge = route.challenge if isinstance(route, Boards) else ""
    routes = {
        key: route_to(key, everywhere=route.everywhere, challenge=challenge) for key in TITLES
    }
    return Menu("Board", [Option(TITLES[k], to, selected=k is board) for k, to in routes.items()])


def scope_button(route: BoardRoute) -> Button:
    label = "This server" if route.everywhere else "Everywhere"
    return Button(label, replace(route, everywhere=not route.everywhere))


def _row_text(board: Board | Contest, row: BoardRow, *, is_own: bool) -> str:
    place = f"{_MEDALS.get(row.rank, '')} `{row.rank}`".lstrip()
    text = words.dotted(
        f"{place} **{score_text(board, row)}**",
        player_text(row.digger, row.player_name),
        _RUN_STATES.get(row.run_state, "") if isinstance(board, Board) else "",
    )
    return f"{text} ← you" if is_own else text


def player_text(digger: str, player: str | None) -> str:
    name = words.escape(digger) or "A digger"
    return f"{name} ({words.escape(player)})" if player else name


def score_text(board: Board | Contest, row: BoardRow) -> str:
    match board:
        case Contest.SEASON:
            return words.count(row.value, "point")
        case Contest.RACE:
            tiles = -row.tiebreak  # Stored negated, since a lower tiebreak wins.
            return f"{row.value} m, {words.count(tiles, 'tile')}"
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
        case _:
            assert_never(board)
