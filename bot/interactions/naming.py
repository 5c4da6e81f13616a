"""Whose page a command asks for, and the name that a reply may give them.

Names are given as text: a mention shows as a raw id to readers whose client has not met the user.
"""

from dataclasses import replace

import discord

from bot.interactions import place, visits
from bot.interactions.parts import parts_of
from bot.interactions.reply import Interaction
from bot.turns.turn import Turn
from db import names
from db.boards import BoardPage
from game.state.summary import Summary


async def turn_of(interaction: Interaction, player: int | None) -> Turn[None] | None:
    """By default the caller's. Naming a player, even oneself, starts no run, and may give None.

    Another player's returns are theirs to read, and are left out.
    """
    if player is not None:
        turn = await parts_of(interaction).turns.peek(player)
        if turn is None or player != interaction.user.id:
            return turn and replace(turn, summary=Summary())
    return await visits.look(interaction)


async def name_here(
    interaction: Interaction, user_id: int, picked: discord.abc.User | None = None
) -> str | None:
    """None if this server hides the player, or knows no name. `picked` is a command's option."""
    db, guild_id = parts_of(interaction).db, place.our_server(interaction)
    if guild_id and await names.is_hidden(db, user_id, guild_id):
        return None
    user = interaction.user if user_id == interaction.user.id else picked
    return user.display_name if user else await names.on_record(db, user_id, guild_id)


async def blank_hidden(interaction: Interaction, found: BoardPage) -> None:
    """The global board keeps the ranks of those whom this server hides, but not their names."""
    db, guild_id = parts_of(interaction).db, place.our_server(interaction)
    for row in filter(None, [*found.rows, found.own]):
        if guild_id and row.player_name and await names.is_hidden(db, row.user_id, guild_id):
            row.player_name = None
