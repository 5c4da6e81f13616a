"""Points discord.py at the stand-in. Python imports this before the bot's first line runs."""

import os
import sys
from urllib.parse import urlsplit


def redirect(url: str) -> None:
    parts = urlsplit(url)
    if parts.scheme != "http" or parts.hostname != "127.0.0.1":
        raise ValueError(f"LOOPBACK_DISCORD_URL must be http://127.0.0.1:PORT, not {url!r}")
    if clock_file := os.environ.get("LOOPBACK_CLOCK_FILE"):
        import loopback_clock

        loopback_clock.install(clock_file)

    import discord
    import yarl

    # The webhook adapter, which answers interactions, builds its URLs from this class too.
    discord.http.Route.BASE = f"{url}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{parts.netloc}/gateway")
    discord.Asset.BASE = f"{url}/cdn"


try:
    redirect(os.environ["LOOPBACK_DISCORD_URL"])
except Exception as error:
    # Python carries on after an exception here, which would leave the bot aimed at Discord.
    sys.stderr.write(f"loopback: refusing to start: {error!r}\n")
    sys.stderr.flush()
    os._exit(78)
