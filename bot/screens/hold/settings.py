"""The section of `/server` about the Hold, the server's shared fortress."""

from bot.routes.community import NameTheHold
from bot.screens.community.posts import Permission
from bot.screens.community.server import Section
from bot.screens.kit import words
from bot.screens.kit.screen import Button
from db.servers import Server


def hold_section(server: Server, lacking: Permission | None, *, has_bot: bool) -> Section:
    if not (has_bot and server.channel_id) or server.channel_lost:
        posted = "`/hold` works. Sieges are posted once the chronicle has a channel."
    elif not lacking:
        posted = f"Sieges are posted in <#{server.channel_id}>."
    else:
        how = "are text only" if lacking is Permission.ATTACH else "cannot be shown"
        posted = f"⚠️ Posts in <#{server.channel_id}> {how}: the bot needs {lacking}."
    ranked = "Ranked by this server's name." if server.named else "Ranked without a name."
    label = "Rank it without a name" if server.named else "Rank it by name"
    return Section(
        "The Hold",
        words.lines(posted, ranked),
        "Players in every other server can see the ranking of Holds. A name there needs the bot "
        "in this server.",
        [[Button(label, NameTheHold(not server.named))]],
    )
