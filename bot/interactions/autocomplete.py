"""What to offer while a player is still typing an option."""

import re
from collections.abc import Iterable

from discord.app_commands import Choice, Transform, Transformer

from bot.interactions.parts import parts_of
from bot.interactions.reply import Interaction
from game.core import Game
from game.lifecycle.new_run import first_run
from game.lookup import slug
from game.state.profile import Profile

_MOST, _LONGEST = 25, 100
_BEFORE_DETAIL = " · "
_BATCH = re.compile(r" ×[\d.]+$")


class _WithoutDetail(Transformer):
    async def transform(self, _: Interaction, value: str, /) -> str:
        return _name_in(value)


Picked = Transform[str, _WithoutDetail]
"""An option with autocomplete. Once a command is pasted or edited, Discord sends the whole line
that was picked, and not its id."""


async def game_of(interaction: Interaction) -> Game:
    """The player's game as it stands, or the one that they would start with. Nothing is stored."""
    bot = parts_of(interaction)
    turn = await bot.turns.peek(interaction.user.id)
    return turn.game if turn else first_run(Profile(), bot.content, bot.turns.new_seeds())


def choices(typed: str, entries: Iterable[tuple[str, str, str]]) -> list[Choice[str]]:
    """Of each `(id, name, detail)`, those whose id or name holds what was typed, in their order."""
    wanted = slug(_name_in(typed))
    return [
        Choice(name=(name + _BEFORE_DETAIL + detail if detail else name)[:_LONGEST], value=key)
        for key, name, detail in entries
        if wanted in key or wanted in slug(name)
    ][:_MOST]


def _name_in(line: str) -> str:
    """`brick ×4 · 6 clay` gives `brick`."""
    return _BATCH.sub("", line.partition(_BEFORE_DETAIL)[0])
