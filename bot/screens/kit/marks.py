"""Ties each button and menu entry that spends or ends something to what the screen shows.

A button whose move would only lose time also loses its highlight here.
"""

from collections.abc import Iterable
from dataclasses import replace

from discord import ButtonStyle

from bot.routes.quoted import Quoted
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Row
from game.core import Game
from game.idle import foresight

_HIGHLIGHTS = (ButtonStyle.primary, ButtonStyle.success)


def marked(game: Game, rows: Iterable[Row]) -> list[Row]:
    return [_row(game, row) for row in rows]


def _row(game: Game, row: Row) -> Row:
    if isinstance(row, Checklist):
        return row
    if isinstance(row, Menu):
        return Menu(row.placeholder, [_option(game, option) for option in row.options])
    return [_button(game, button) for button in row]


def _button(game: Game, old: Button) -> Button:
    if not isinstance(old.route, Quoted):
        return old
    move = old.route.to_last() if old.style in _HIGHLIGHTS and not old.disabled else None
    style = ButtonStyle.secondary if move and foresight.only_loses_time(game, move) else old.style
    return replace(old, route=old.route.marked(game), style=style)


def _option(game: Game, old: Option) -> Option:
    if not isinstance(old.value, Quoted):
        return old
    route = old.value.marked(game)
    return Option(old.label, route, old.description, old.emoji, old.selected, old.icon)
