"""The icons, through the real process: they come when Discord takes them, and nothing waits."""

from bot.art.icons import icons
from game.content import load_content
from loopback.emojis import Emoji

ICONS = icons(load_content())
NAMES = {icon.name for icon in ICONS.values()}


def names(discord):
    return {emoji.name for emoji in discord.emojis.values()}


def hold(discord, *emoji_names):
    for name in emoji_names:
        emoji = Emoji(discord.clock.snowflake(), name)
        discord.emojis[emoji.id] = emoji


async def test_missing_icons_are_uploaded_and_only_our_stale_ones_deleted(loopback, launch):
    hold(loopback, "the_hosts_own", "wood_mb00000", ICONS["stone"].name)
    stone = max(loopback.emojis)
    alice = loopback.user("alice", loopback.guild("mine"))
    await launch()

    await loopback.until(lambda: names(loopback) == {*NAMES, "the_hosts_own"}, within=20)
    reply = await alice.command("gather", what="wood")

    wood = next(emoji for emoji in loopback.emojis.values() if emoji.name == ICONS["wood"].name)
    assert wood.image == ICONS["wood"].png()
    assert f"<:{wood.name}:{wood.id}> **Wood**" in reply.text
    assert ("Wood", wood.name) in [(button.label, button.emoji) for button in reply.buttons]
    assert stone in loopback.emojis

    loopback.inject("create_interaction_response", status=400, code=50035, message="Invalid emoji")
    refused, following = [await alice.command("gather", what="wood") for _ in range(2)]

    assert "<:" not in refused.text
    assert f"<:{wood.name}:{wood.id}>" in following.text

    del loopback.emojis[wood.id]  # As a host can, in Discord's portal.
    reply = await alice.command("gather", what="wood")

    assert "**Wood**" in reply.text
    assert "<:" not in reply.text


async def test_play_goes_on_while_an_upload_hangs_and_after_it_is_refused(loopback, launch):
    alice = loopback.user("alice", loopback.guild("mine"))
    loopback.inject("create_application_emoji", status=404, delay=1)
    bot = await launch()

    during = await alice.command("gather", what="wood")
    await loopback.until(lambda: "Going on without" in bot.log)
    after = await alice.command("gather", what="wood")

    assert all("\n**Wood** · " in reply.text for reply in (during, after))
    assert not loopback.emojis
    assert "WARNING" not in bot.log
