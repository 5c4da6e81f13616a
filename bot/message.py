"""A screen as the parts of a discord.py message."""

from io import BytesIO
from typing import Any

from discord import File, SelectOption, ui

from bot.routes import codec
from bot.screens.screen import Checklist, Menu, Screen


def parts(screen: Screen, owner: int, *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send or edit a message.

    An edit that names no attachments keeps the old picture, so the list is always given.
    """
    attached = screen.attachment
    message: dict[str, Any] = {"embeds": screen.embeds, "view": _view(screen, owner)}
    if attached or editing:
        message["attachments" if editing else "files"] = (
            [File(BytesIO(attached.data), attached.filename, description=attached.alt)]
            if attached
            else []
        )
    return message


def _view(screen: Screen, owner: int) -> ui.View:
    view = ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        if isinstance(row, Menu | Checklist):
            if row.options:
                view.add_item(_select(row, owner, number))
            continue
        for place, button in enumerate(row):
            view.add_item(
                ui.Button(
                    label=button.label,
                    custom_id=codec.custom_id(owner, number * 5 + place, button.route),
                    style=button.style,
                    emoji=button.emoji,
                    disabled=button.disabled,
                    row=number,
                )
            )
    view.stop()  # Presses are routed by their ids, so discord.py need keep nothing.
    return view


def _select(menu: Menu | Checklist, owner: int, row: int) -> ui.Select[ui.View]:
    route = menu.route if isinstance(menu, Checklist) else None
    options = [
        SelectOption(
            label=option.label,
            value=option.value if isinstance(option.value, str) else codec.encode(option.value),
            description=option.description,
            emoji=option.emoji,
            default=option.selected,
        )
        for option in menu.options
    ]
    return ui.Select(
        custom_id=codec.custom_id(owner, row * 5, route),
        placeholder=menu.placeholder,
        options=options,
        min_values=0 if route else 1,
        max_values=len(options) if route else 1,
        row=row,
    )
