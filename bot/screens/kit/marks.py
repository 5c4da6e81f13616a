"""Ties each button and menu entry that spends or ends something to what the screen shows."""

from collections.abc import Iterable

from bot.routes.quoted import Quoted
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Row
from game.core import Game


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
    return Button(old.label, old.route.marked(game), old.style, old.emoji, old.disabled, old.icon)


def _option(game: Game, old: Option) -> Option:
    if not isinstance(old.value, Quoted):
        return old
    route = old.value.marked(game)
    return Option(old.label, route, old.description, old.emoji, old.selected, old.icon)
