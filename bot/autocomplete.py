"""What to offer while a player is still typing an option."""

from collections.abc import Iterable

from discord.app_commands import Choice

from bot.reply import Interaction
from game.core import Game
from game.lifecycle.new_run import first_run
from game.lookup import slug
from game.state.profile import Profile

_MOST, _LONGEST = 25, 100


async def game_of(interaction: Interaction) -> Game:
    """The player's game as it stands, or the one that they would start with. Nothing is stored."""
    bot = interaction.client
    turn = await bot.turns.peek(interaction.user.id)
    return turn.game if turn else first_run(Profile(), bot.content, bot.turns.new_seeds())


def choices(typed: str, entries: Iterable[tuple[str, str, str]]) -> list[Choice[str]]:
    """Of each `(id, name, detail)`, those whose id or name holds what was typed, in their order."""
    wanted = slug(typed)
    return [
        Choice(name=(f"{name} · {detail}" if detail else name)[:_LONGEST], value=key)
        for key, name, detail in entries
        if wanted in key or wanted in slug(name)
    ][:_MOST]
