"""/settings, and the No DMs button."""

from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.reply import PRIVATE
from bot.routes.bell import SetBell
from bot.routes.places import NoDms, Settings
from bot.routes.profile import ChooseDms, SetLead, SetNamed, SetPrivate
from bot.screens.kit.screen import Screen
from bot.screens.player.data import no_run
from bot.screens.player.settings import settings_page
from bot.turns.alarms import KINDS
from db import players
from game.core import Game


class Preferences(GameCog):
    @app_commands.command(
        description="Choose your DMs, and who sees your replies and your name.", extras=PRIVATE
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
        await show(interaction, await self._change(interaction, changes))

    @handles(Settings)
    async def open(self, interaction: Interaction, _: Settings) -> None:
        await show(interaction, await self._change(interaction, {}))

    @handles(ChooseDms)
    async def choose_dms(self, interaction: Interaction, route: ChooseDms) -> None:
        await show(interaction, await self._change(interaction, _only(route.picks)))

    @handles(SetLead)
    async def set_lead(self, interaction: Interaction, route: SetLead) -> None:
        await show(
            interaction, await self._change(interaction, {"warning_lead_hours": route.hours})
        )

    @handles(SetPrivate)
    async def set_private(self, interaction: Interaction, route: SetPrivate) -> None:
        await show(interaction, await self._change(interaction, {"private_replies": route.on}))

    @handles(SetNamed)
    async def set_named(self, interaction: Interaction, route: SetNamed) -> None:
        await show(interaction, await self._change(interaction, {"named_globally": route.on}))

    @handles(SetBell)
    async def set_bell(self, interaction: Interaction, route: SetBell) -> None:
        await show(interaction, await self._change(interaction, {"bell": route.on}))

    @handles(NoDms)
    async def no_dms(self, interaction: Interaction, _: NoDms) -> None:
        """It leaves the pressed message alone, and starts no run for someone who erased theirs."""
        has_run = await self.turns.peek(interaction.user.id)
        screen = await self._change(interaction, _only(())) if has_run else no_run()
        await show(interaction, replace(screen, aside=True))

    async def _change(self, interaction: Interaction, changes: Mapping[str, Any]) -> Screen:
        def change(game: Game) -> None:
            game.profile.settings = replace(game.profile.settings, **changes)

        dms_fail = await players.dms_fail(self.bot.db, interaction.user.id)
        if not changes:
            return settings_page(await visits.look(interaction), dms_fail=dms_fail)
        turn = await visits.take(interaction, change, is_setting=True)
        return settings_page(turn, "Saved.", dms_fail=dms_fail)


def _only(kinds: Container[str]) -> dict[str, object]:
    return {"dms": {key: key in kinds for key in KINDS}}
