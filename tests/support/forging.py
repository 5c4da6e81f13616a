"""Presses of buttons that no present screen offers: old ones, and made-up ones."""

import discord

from tests.support.world import Shown


async def forge(player, route):
    """Press a button of the player's own that holds a route as text, such as `Stores[2]`."""
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Button(label="Forged", custom_id=f"{player.id}:0:{route}"))
    view.stop()
    channel = player.world.bot.get_partial_messageable(player.channel.id)
    return await player.press(Shown(await channel.send(view=view), {}), "Forged")
