"""Where an interaction came from.

A user who installs the app on their own account can use it in any server or DM, and nothing may be
stored about a server that has not installed it. So only this module reads `interaction.guild_id`.
"""

import discord


def installed_guild_id(interaction: discord.Interaction[discord.Client]) -> int | None:
    """Return the server's id if it has installed the app (even without the bot user), else None."""
    if _bot_is_member(interaction) or interaction.is_guild_integration():
        return interaction.guild_id
    return None


def lacks_bot(interaction: discord.Interaction[discord.Client]) -> bool:
    """Whether the bot can only reply here: in a server that it is not in, or in others' DMs."""
    return others_can_read(interaction) and not _bot_is_member(interaction)


def is_server(interaction: discord.Interaction[discord.Client]) -> bool:
    return interaction.guild_id is not None


def others_can_read(interaction: discord.Interaction[discord.Client]) -> bool:
    """Whether anyone else sees a public reply, which is so everywhere but in a DM with the bot."""
    return is_server(interaction) or interaction.context.private_channel


def _bot_is_member(interaction: discord.Interaction[discord.Client]) -> bool:
    return interaction.client.get_guild(interaction.guild_id or 0) is not None
