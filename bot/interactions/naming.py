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
from game.state.summary import Summary


async def turn_of(interaction: Interaction, player: int | None) -> Turn[None] | None:
    """By default the caller's. Naming a player, even oneself, starts no run, and may give None.

    Another player's returns are theirs to read, and are left out. A private player gives None,
    because a page about them would tell everyone whose digger is whose.
    """
    if player is not None:
        turn = await parts_of(interaction).turns.peek(player)
        if turn is None:
            return None
        if player != interaction.user.id:
            is_private = turn.game.profile.settings.private_replies
            return None if is_private else replace(turn, summary=Summary())
    return await visits.look(interaction)


async def name_here(
    interaction: Interaction, user_id: int, picked: discord.abc.User | None = None
) -> str | None:
    """None if the name may not be shown here. `picked` is a command's option."""
    user = interaction.user if user_id == interaction.user.id else picked
    db, guild_id = parts_of(interaction).db, place.our_server(interaction)
    return await names.of_player(db, user_id, guild_id, user.display_name if user else None)
