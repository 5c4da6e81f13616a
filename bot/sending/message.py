"""A screen as the parts of a discord.py message."""

from functools import lru_cache
from io import BytesIO
from typing import Any

from discord import ComponentType, File, PartialEmoji, ui

from bot.routes import codec
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Row, Screen

Payload = dict[str, Any]


def parts(screen: Screen, owner: int, *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send or edit a message.

    An edit that names no attachments keeps the old picture, so the list is always given.
    """
    attached = screen.attachment
    message: dict[str, Any] = {
        "content": screen.content,
        "embeds": screen.embeds,
        "view": _Rows(screen, owner),
    }
    if attached or editing:
        message["attachments" if editing else "files"] = (
            [File(BytesIO(attached.data), attached.filename, description=attached.alt)]
            if attached
            else []
        )
    return message


class _Rows(ui.View):
    """Only the payload. Presses are routed by their ids, so discord.py need keep no items.

    `to_components` is not public, so discord.py is pinned to the release that the tests cover.
    """

    def __init__(self, screen: Screen, owner: int) -> None:
        super().__init__(timeout=None)
        self.stop()
        self._rows = [
            {"type": ComponentType.action_row.value, "components": controls}
            for number, row in enumerate(screen.rows)
            if (controls := _controls(row, owner, first_slot=number * 5))
        ]

    def to_components(self) -> list[Payload]:
        return self._rows


def _controls(row: Row, owner: int, first_slot: int) -> list[Payload]:
    if isinstance(row, Menu | Checklist):
        return [_select(row, owner, first_slot)] if row.options else []
    return [_button(button, owner, slot) for slot, button in enumerate(row, first_slot)]


def _button(button: Button, owner: int, slot: int) -> Payload:
    return {
        "type": ComponentType.button.value,
        "custom_id": codec.custom_id(owner, slot, button.route),
        "style": button.style.value,
        "label": button.label,
        "disabled": button.disabled,
    } | _emoji(button.emoji)


def _select(menu: Menu | Checklist, owner: int, slot: int) -> Payload:
    route = menu.route if isinstance(menu, Checklist) else None
    return {
        "type": ComponentType.string_select.value,
        "custom_id": codec.custom_id(owner, slot, route),
        "placeholder": menu.placeholder,
        "options": [_option(option) for option in menu.options],
        "min_values": 0 if route else 1,
        "max_values": len(menu.options) if route else 1,
    }


def _option(option: Option) -> Payload:
    value = option.value if isinstance(option.value, str) else codec.encode(option.value)
    payload = {"label": option.label, "value": value, "default": option.selected}
    if option.description:
        payload["description"] = option.description
    return payload | _emoji(option.emoji)


@lru_cache(maxsize=1024)
def _emoji(name: str | None) -> Payload:
    return (
        {"emoji": PartialEmoji.from_str(name).to_dict() if name[0] == "<" else {"name": name}}
        if name
        else {}
    )
