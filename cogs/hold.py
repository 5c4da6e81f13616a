"""/hold: the server's siege, and standing watch in it."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions import place
from bot.interactions.autocomplete import Picked, choices, game_of
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes.hold import HoldPage, HoldRanks, StandWatch
from bot.screens.hold import page, report
from bot.screens.hold.ranking import ranking_page
from bot.turns.turn import Turn
from game.core import Game
from game.hold import tiers, watches
from game.hold.watches import Watch
from game.lookup import resolve
from game.refusals import Reason, Refusal
from game.state.hold import Quarter


class TheHold(GameCog):
    @app_commands.command(description="Defend this server's fortress together.")
    @app_commands.describe(
        gate="Stand a watch at this gate. By default, where it is most needed.",
        material="Stand a watch with this material, or your calling's feat. By default, your best.",
    )
    @app_commands.choices(gate=[Choice(name=gate, value=gate.value) for gate in Quarter])
    async def hold(
        self, interaction: Interaction, gate: str | None = None, material: Picked | None = None
    ) -> None:
        if not (gate or material):
            await self.look(interaction, HoldPage())
            return
        content = self.bot.content
        work = resolve(material, {**content.materials, **content.feats}) if material else None
        await self.stand(interaction, StandWatch(Quarter(gate) if gate else None, work))

    @hold.autocomplete("material")
    async def materials(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        content, works = self.bot.content, watches.works(await game_of(interaction))
        entries = (
            (key, report.work_name(content, key), f"{watches.hp_of(content, key):,} HP")
            for key in works
        )
        return choices(typed, entries)

    @handles(HoldPage)
    async def look(self, interaction: Interaction, _: HoldPage) -> None:
        guild_id = _server(interaction)
        await self._show(interaction, guild_id, await visits.look(interaction, tell=False))

    @handles(StandWatch)
    async def stand(self, interaction: Interaction, route: StandWatch) -> None:
        guild_id, holds = _server(interaction), self.bot.holds
        before, now = await holds.look(guild_id), await holds.now()
        gate = route.gate or watches.neediest_gate(before.hold, before.ahead)
        wave = watches.wave_at(before.ahead, gate)

        def spend(game: Game) -> Watch:
            work = route.work or watches.best_work(game.content, wave, watches.works(game))
            return watches.spend(game, gate, work, now, holds.pace)

        turn = await visits.take(
            interaction,
            spend,
            tell=False,
            sends=lambda watch: holds.sent(interaction.user.id, guild_id, now, watch),
        )
        await self._show(interaction, guild_id, turn, page.stood(turn, before))

    @handles(HoldRanks)
    async def ranks(self, interaction: Interaction, route: HoldRanks) -> None:
        guild_id, holds, rules = _server(interaction), self.bot.holds, self.bot.content.hold.siege
        season = holds.season()
        own, turn = await holds.standing(guild_id, season), await holds.peek(guild_id)
        league = own.best.league if own else tiers.league(rules, turn.hold.defenders if turn else 0)
        if route.league is not None:
            league = min(route.league, len(rules.leagues) - 1)
        leaders = await holds.leaders(league, season)
        named = [row.best.guild_id for row in [*leaders, own] if row and row.is_named]
        names = {key: guild.name for key in named if (guild := interaction.client.get_guild(key))}
        await show(interaction, ranking_page(self.bot.content, season, league, leaders, own, names))

    async def _show(
        self, interaction: Interaction, guild_id: int, turn: Turn[object], lead: str = ""
    ) -> None:
        holds = self.bot.holds
        hold = await holds.look(guild_id)
        purse = watches.purse(turn.game, await holds.now(), holds.pace)
        sentries = await holds.sentries(guild_id, hold)
        stood = await holds.stood(turn.user_id, holds.season())
        await show(interaction, page.hold_page(turn, hold, sentries, purse, stood, lead))


def _server(interaction: Interaction) -> int:
    if (guild_id := place.our_server(interaction)) is None:
        raise Refusal(Reason.NO_HOLD)
    return guild_id
