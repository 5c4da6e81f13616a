"""Types for slash command options, and helpers for their autocomplete."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

from discord import AppCommandOptionType, ChannelType
from discord.app_commands import AppCommandChannel, Choice, Transform, Transformer

from bot.interactions.reply import Interaction
from bot.interactions.services import services_of
from game.core import Game
from game.lifecycle.new_run import make_game
from game.lookup import slug
from game.state.profile import Profile

_MAX_CHOICES, _MAX_LABEL_LENGTH = 25, 100  # Discord's limits.
_DETAIL_SEPARATOR = " · "
_BATCH_SIZE_SUFFIX = re.compile(r" ×[\d.]+$")


class _NameInLabel(Transformer):
    async def transform(self, _: Interaction, value: str, /) -> str:
        return _name_in_label(value)


class _TextChannelId(Transformer[Any]):
    """Gives a channel option's id. discord.py's converter fails in a server without the bot."""

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return [ChannelType.text, ChannelType.news]

    async def transform(self, _: Interaction, value: AppCommandChannel, /) -> int:
        return value.id


ChannelId: TypeAlias = Transform[int, _TextChannelId]
# A text option with autocomplete. If the user pastes or edits the command, Discord sends the chosen
# entry's whole label instead of its id, so the label is cut back to the name.
Autocompleted = Transform[str, _NameInLabel]


async def peek_game(interaction: Interaction) -> Game:
    """Return the player's current game, or the one they would start with. Nothing is stored."""
    services = services_of(interaction)
    turn = await services.turns.peek(interaction.user.id)
    return turn.game if turn else make_game(Profile(), services.content, services.turns.new_seeds())


def matching_choices(typed: str, entries: Iterable[tuple[str, str, str]]) -> list[Choice[str]]:
    """Return a choice for each `(id, name, detail)` whose id or name contains the typed text."""
    wanted, choices = slug(_name_in_label(typed)), []
    for key, name, detail in entries:
        if wanted in key or wanted in slug(name):
            label = name + _DETAIL_SEPARATOR + detail if detail else name
            choices.append(Choice(name=label[:_MAX_LABEL_LENGTH], value=key))
    return choices[:_MAX_CHOICES]


def _name_in_label(label: str) -> str:
    """Return `brick` for `brick ×4 · 6 clay`."""
    return _BATCH_SIZE_SUFFIX.sub("", label.partition(_DETAIL_SEPARATOR)[0])
