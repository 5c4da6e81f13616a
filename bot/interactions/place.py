"""Where an interaction came from. A user's own install brings the game to places that are not ours.

Read `interaction.guild_id` only here, so that nothing is stored about such a place.
"""

import discord


def our_server(interaction: discord.Interaction[discord.Client]) -> int | None:
    """The server, if it has installed Mawbound, with the bot or as commands alone."""
    if _bot_is_member(interaction) or interaction.is_guild_integration():
        return interaction.guild_id
    return None


def lacks_bot(interaction: discord.Interaction[discord.Client]) -> bool:
    """Whether only replies can be sent here: a server without the bot, or others' DMs."""
    return has_readers(interaction) and not _bot_is_member(interaction)


def is_server(interaction: discord.Interaction[discord.Client]) -> bool:
    """Ours or not."""
    return interaction.guild_id is not None


def has_readers(interaction: discord.Interaction[discord.Client]) -> bool:
    """Whether anyone else sees a public reply: everywhere but in the bot's own DM."""
    return is_server(interaction) or interaction.context.private_channel


def _bot_is_member(interaction: discord.Interaction[discord.Client]) -> bool:
    return interaction.client.get_guild(interaction.guild_id or 0) is not None
