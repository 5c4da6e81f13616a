"""The real `mawbound run` process, on the loopback stand-in for Discord."""

import os
import sysconfig
from pathlib import Path

MAWBOUND = str(Path(sysconfig.get_path("scripts"), "mawbound"))


async def launch(discord, folder, *, clock=False, **settings):
    """Start the bot on `folder/mawbound.db`. `pace=100` sets MAWBOUND_PACE, and so on."""
    env = {name: "" for name in os.environ if name.startswith("MAWBOUND_")}
    settings = {"database": folder / "mawbound.db", **settings}
    env |= {f"MAWBOUND_{name.upper()}": str(value) for name, value in settings.items()}
    return await discord.launch([MAWBOUND, "run"], env=env, cwd=folder, clock=clock)
