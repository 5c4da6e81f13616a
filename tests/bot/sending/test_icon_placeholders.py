import discord

from bot.screens.kit import icons, words
from bot.screens.kit.screen import Screen


async def test_a_text_too_long_for_its_icons_goes_without_them(world):
    await world.bot.icons.sync()

    def sent(times):
        embed = discord.Embed(description=icons.beside("iron", "iron, ") * times)
        return world.bot.icons.with_icons(Screen([embed])).embeds[0].description

    assert sent(50).count("<:iron_") == 50
    assert sent(200) == "iron, " * 200


def test_a_players_text_cannot_place_an_icon():
    assert not icons.PLACEHOLDER.search(words.escape(icons.beside("iron", "x")))
