"""/hold: the Hold is a fortress that a Discord server's members defend together against waves.

A member helps by standing a watch: spending one of a small daily allowance to strengthen a gate.
A watch's `work` is what it uses: a material, or the feat (special action) of the member's class.
Holds are ranked each season (month), in leagues by their number of defenders.
"""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions import origin
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.options import Autocompleted, matching_choices, peek_game
from bot.routes.community import HoldPage, HoldRanks, StandWatch
from bot.screens.hold import page, report
from bot.screens.hold.ranking import ranking_page
from bot.turns.turn import Turn
from game.core import Game
from game.hold import tiers, watches
from game.hold.watches import Watch
from game.lookup import resolve
from game.refusals import Reason, Refusal
from game.state.hold import GateSide


class HoldCog(GameCog):
    @app_commands.command(description="Defend this server's fortress together.")
    @app_commands.describe(
        gate="Stand a watch at this gate. By default, where it is most needed.",
        material="Stand a watch with this material, or your calling's feat. By default, your best.",
    )
    @app_commands.choices(gate=[Choice(name=gate, value=gate.value) for gate in GateSide])
    async def hold(
        self,
        interaction: Interaction,
        gate: str | None = None,
        material: Autocompleted | None = None,
    ) -> None:
        if not (gate or material):
            await self.show_hold(interaction, HoldPage())
            return
        content = self.services.content
        work = resolve(material, {**content.materials, **content.feats}) if material else None
        await self.stand_watch(interaction, StandWatch(GateSide(gate) if gate else None, work))

    @hold.autocomplete("material")
    async def complete_material(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        content = self.services.content
        usable = watches.works(await peek_game(interaction))
        entries = (
            (key, report.work_name(content, key), f"{watches.hp_of(content, key):,} HP")
            for key in usable
        )
        return matching_choices(typed, entries)

    @handles(HoldPage)
    async def show_hold(self, interaction: Interaction, _: HoldPage) -> None:
        guild_id = _require_guild_id(interaction)
        turn = await visits.look(interaction, show_news=False)
        await self._reply_with_hold(interaction, guild_id, turn)

    @handles(StandWatch)
    async def stand_watch(self, interaction: Interaction, route: StandWatch) -> None:
        guild_id, holds = _require_guild_id(interaction), self.services.holds
        before, now = await holds.peek_or_create(guild_id), await holds.now()
        gate = route.gate or watches.neediest_gate(before.hold, before.forecast)
        wave = watches.wave_at(before.forecast, gate)

        def spend(game: Game) -> Watch:
            work = route.work or watches.best_work(game.content, wave, watches.works(game))
            return watches.spend(game, gate, work, now, holds.pace)

        turn = await visits.act(
            interaction,
            spend,
            show_news=False,
            extra_writes=lambda watch: holds.watch_writes(
                interaction.user.id, guild_id, now, watch
            ),
        )
        await self._reply_with_hold(
            interaction, guild_id, turn, page.watch_stood_text(turn, before)
        )

    @handles(HoldRanks)
    async def show_ranking(self, interaction: Interaction, route: HoldRanks) -> None:
        guild_id, holds = _require_guild_id(interaction), self.services.holds
        content, season = self.services.content, holds.season()
        rules = content.hold.siege
        own, view = await holds.season_rank(guild_id, season), await holds.peek(guild_id)
        league = own.best.league if own else tiers.league(rules, view.hold.defenders if view else 0)
        if route.league is not None:
            league = min(route.league, len(rules.leagues) - 1)  # An old button may exceed it.
        leaders = await holds.leaders(league, season)
        # Only a server whose admins agreed to it is shown by name.
        named = [row.best.guild_id for row in [*leaders, own] if row and row.is_named]
        names = {key: guild.name for key in named if (guild := interaction.client.get_guild(key))}
        await show(interaction, ranking_page(content, season, league, leaders, own, names))

    async def _reply_with_hold(
        self, interaction: Interaction, guild_id: int, turn: Turn[object], message: str = ""
    ) -> None:
        holds = self.services.holds
        view = await holds.peek_or_create(guild_id)
        watches_left = watches.watch_balance(turn.game, await holds.now(), holds.pace)
        latest = await holds.latest_watches(guild_id, view)
        watches_stood = await holds.watches_in_season(turn.user_id, holds.season())
        screen = page.hold_page(turn, view, latest, watches_left, watches_stood, message)
        await show(interaction, screen)


def _require_guild_id(interaction: Interaction) -> int:
    if (guild_id := origin.installed_guild_id(interaction)) is None:
        raise Refusal(Reason.NO_HOLD)
    return guild_id
