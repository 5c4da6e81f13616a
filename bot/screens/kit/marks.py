"""Ties each button and menu entry that spends or ends something to what the screen shows."""

from collections.abc import Iterable
from dataclasses import replace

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


def _button(game: Game, button: Button) -> Button:
    route = button.route
    return replace(button, route=route.marked(game)) if isinstance(route, Quoted) else button


def _option(game: Game, option: Option) -> Option:
    route = option.value
    return replace(option, value=route.marked(game)) if isinstance(route, Quoted) else option
