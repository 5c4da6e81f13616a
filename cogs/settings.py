"""/settings: a player's DM and privacy settings. Also the No DMs button.

The warning is a DM before their character dies. The bell is a call for help, posted in a server.
"""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.reply import ALWAYS_PRIVATE, Reply
from bot.routes.navigation import NoDms, Settings
from bot.routes.player import ChooseDms, SetBell, SetLead, SetNamed, SetPrivate
from bot.screens.player.data import no_run
from bot.screens.player.settings import settings_page
from bot.turns.notice_kinds import NOTICE_KINDS
from db import players
from game.core import Game


class SettingsCog(GameCog):
    @app_commands.command(
        description="Choose your DMs, and who sees your replies and your name.",
        extras=ALWAYS_PRIVATE,
    )
    @app_commands.describe(
        warning_hours="How many game hours before the end the warning comes.",
        private="Whether only you see the bot's replies. It also keeps your name off boards.",
        named="Whether the global board shows your Discord name.",
        bell="Whether your village may call this server for help as the end nears.",
    )
    async def settings(
        self,
        interaction: Interaction,
        warning_hours: app_commands.Range[int, 2, 24] | None = None,
        private: bool | None = None,
        named: bool | None = None,
        bell: bool | None = None,
    ) -> None:
        given = {
            "warning_lead_hours": warning_hours,
            "private_replies": private,
            "named_globally": named,
            "bell": bell,
        }
        changes = {name: value for name, value in given.items() if value is not None}
        await self._save_and_show(interaction, changes)

    @handles(Settings)
    async def show_settings(self, interaction: Interaction, _: Settings) -> None:
        await self._save_and_show(interaction, {})

    @handles(ChooseDms)
    async def choose_dms(self, interaction: Interaction, route: ChooseDms) -> None:
        await self._save_and_show(interaction, _with_only_these_dms(route.selected))

    @handles(SetLead)
    async def set_warning_hours(self, interaction: Interaction, route: SetLead) -> None:
        await self._save_and_show(interaction, {"warning_lead_hours": route.hours})

    @handles(SetPrivate)
    async def set_private(self, interaction: Interaction, route: SetPrivate) -> None:
        await self._save_and_show(interaction, {"private_replies": route.on})

    @handles(SetNamed)
    async def set_named(self, interaction: Interaction, route: SetNamed) -> None:
        await self._save_and_show(interaction, {"named_globally": route.on})

    @handles(SetBell)
    async def set_bell(self, interaction: Interaction, route: SetBell) -> None:
        await self._save_and_show(interaction, {"bell": route.on})

    @handles(NoDms)
    async def turn_off_dms(self, interaction: Interaction, _: NoDms) -> None:
        Reply.to(interaction).keep_pressed_message = True  # It may be a DM that is worth keeping.
        if await self.turns.peek(interaction.user.id):
            await self._save_and_show(interaction, _with_only_these_dms(()))
        else:  # Saving a setting would start a run for someone who has erased their data.
            await show(interaction, no_run())

    async def _save_and_show(self, interaction: Interaction, changes: Mapping[str, Any]) -> None:
        def apply(game: Game) -> None:
            game.profile.settings = replace(game.profile.settings, **changes)

        dms_fail = await players.dms_fail(self.services.db, interaction.user.id)
        if changes:
            turn = await visits.act(interaction, apply, is_setting=True)
            screen = settings_page(turn, "Saved.", dms_fail=dms_fail)
        else:
            screen = settings_page(await visits.look(interaction), dms_fail=dms_fail)
        await show(interaction, screen)


def _with_only_these_dms(kinds: Container[str]) -> dict[str, object]:
    return {"dms": {key: key in kinds for key in NOTICE_KINDS}}
