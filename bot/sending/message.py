"""A screen as the parts of a discord.py message."""

from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from typing import Any

from discord import ComponentType, File, PartialEmoji

from bot.routes import codec
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Row, Screen
from bot.sending.internals import Payload, Rows

Icons = Mapping[str, str]


def parts(screen: Screen, owner: int, *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for any of discord.py's ways to send or edit a message.

    An edit that names no attachments keeps the old picture, so the list is always given.
    """
    attached = screen.attachment
    rows = [
        {"type": ComponentType.action_row.value, "components": controls}
        for number, row in enumerate(screen.rows)
        if (controls := _controls(row, screen.icons, owner, first_slot=number * 5))
    ]
    message: dict[str, Any] = {
        "content": screen.content,
        "embeds": screen.embeds,
        "view": Rows(rows),
    }
    if attached or editing:
        message["attachments" if editing else "files"] = (
            [File(BytesIO(attached.data), attached.filename, description=attached.alt)]
            if attached
            else []
        )
    return message


def _controls(row: Row, icons: Icons, owner: int, first_slot: int) -> list[Payload]:
    if isinstance(row, Menu | Checklist):
        return [_select(row, icons, owner, first_slot)] if row.options else []
    return [_button(button, icons, owner, slot) for slot, button in enumerate(row, first_slot)]


def _button(button: Button, icons: Icons, owner: int, slot: int) -> Payload:
    payload = {
        "type": ComponentType.button.value,
        "custom_id": codec.custom_id(owner, slot, button.route, button.accepted_seconds),
        "style": button.style.value,
        "label": button.label,
        "disabled": button.disabled,
    }
    if emoji := icons.get(button.icon, button.emoji):
        payload["emoji"] = _emoji(emoji)
    return payload


def _select(menu: Menu | Checklist, icons: Icons, owner: int, slot: int) -> Payload:
    route = menu.route if isinstance(menu, Checklist) else None
    return {
        "type": ComponentType.string_select.value,
        "custom_id": codec.custom_id(owner, slot, route),
        "placeholder": menu.placeholder,
        "options": [_option(option, icons) for option in menu.options],
        "min_values": 0 if route else 1,
        "max_values": len(menu.options) if route else 1,
    }


def _option(option: Option, icons: Icons) -> Payload:
    value = option.value if isinstance(option.value, str) else codec.encode(option.value)
    payload: Payload = {"label": option.label, "value": value}
    if option.selected:
        payload["default"] = True
    if option.description:
        payload["description"] = option.description
    if emoji := icons.get(option.icon, option.emoji):
        payload["emoji"] = _emoji(emoji)
    return payload


@lru_cache(maxsize=1024)
def _emoji(name: str) -> Mapping[str, object]:
    return PartialEmoji.from_str(name).to_dict() if name[0] == "<" else {"name": name}
