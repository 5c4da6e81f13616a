"""/newrun."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions import place
from bot.interactions.autocomplete import Picked, choices
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.new_run import Dare, StartRun
from bot.routes.places import NewRun
from bot.screens.community.contests import ON_THE_SERVERS
from bot.screens.home.panel import panel
from bot.screens.line import new_run as screens
from bot.turns import contests
from db import seasons
from game.core import Game
from game.lifecycle import harrow as harrows
from game.lifecycle.callings import NONE, resolve_calling
from game.lifecycle.new_run import reset_for_new_run
from game.lookup import resolve, resolve_all, slug
from game.systems.digger import looks
from game.systems.digger.death import line_is_at_stake


class Restart(GameCog):
    @app_commands.command(description="Start a new run. Asks first if your line could go on.")
    @app_commands.describe(
        calling="The new line's calling. Leave it out to choose from menus.",
        challenges="Any challenges, with commas between them.",
        harrow="A Harrow code, to race a friend's terrain and challenges.",
    )
    async def newrun(
        self,
        interaction: Interaction,
        calling: Picked | None = None,
        challenges: str = "",
        harrow: str | None = None,
    ) -> None:
        content = self.bot.content
        added = resolve_all(challenges, content.challenges)
        terrain, shared, dared = harrows.merge(content, harrow, added)
        note = screens.harrow_changed(content, terrain, shared, dared)
        if not (harrow or dared) and (terrain := await self._yet_to_race(interaction)) is not None:
            note = ON_THE_SERVERS
        if not calling:
            plan = NewRun(None, dared, terrain)
            await show(interaction, screens.set_up(await visits.look(interaction), plan, note))
            return

        def start_or_ask(game: Game) -> NewRun | list[str]:
            key = resolve_calling(game, calling) or NONE
            if line_is_at_stake(game):
                return NewRun(key, dared, terrain)
            return self._reset(game, key, dared, terrain)

        turn = await visits.take(interaction, start_or_ask)
        if isinstance(turn.result, NewRun):
            await show(interaction, screens.set_up(turn, turn.result, note))
        else:
            await show(interaction, screens.started(turn, turn.result, note))

    @newrun.autocomplete("calling")
    async def callings(self, _: Interaction, typed: str) -> list[Choice[str]]:
        entries = screens.calling_entries(self.bot.content)
        return choices(typed, ((key, *entry) for key, entry in entries.items()))

    @newrun.autocomplete("challenges")
    async def challenges(self, _: Interaction, typed: str) -> list[Choice[str]]:
        """Each suggestion adds one to those that are typed already."""
        table = self.bot.content.challenges
        *before, last = typed.split(",")
        named = [entry.name for key, entry in table.items() if key in map(slug, before)]
        lists = [
            ", ".join([*named, entry.name])
            for key, entry in table.items()
            if entry.name not in named and slug(last) in key
        ]
        return choices("", ((names, names, "") for names in lists))

    @handles(NewRun)
    async def set_up(self, interaction: Interaction, route: NewRun) -> None:
        note = ""
        if route == NewRun() and (terrain := await self._yet_to_race(interaction)) is not None:
            route, note = NewRun(terrain=terrain), ON_THE_SERVERS
        await show(interaction, screens.set_up(await visits.look(interaction), route, note))

    @handles(Dare)
    async def dare(self, interaction: Interaction, route: Dare) -> None:
        content = self.bot.content
        dared = harrows.as_bits(content, [resolve(key, content.challenges) for key in route.picks])
        await self.set_up(interaction, NewRun(route.calling, dared, route.terrain))

    @handles(StartRun)
    async def start(self, interaction: Interaction, route: StartRun) -> None:
        await confirm(
            interaction,
            route,
            lambda game: self._reset(game, route.calling, route.dared, route.terrain),
            done=lambda turn: screens.started(turn, turn.result),
            present=panel,
        )

    async def _yet_to_race(self, interaction: Interaction) -> int | None:
        """The terrain of the server's Harrow, unless the player has played it or is playing it."""
        if not (guild_id := place.our_server(interaction)):
            return None
        user_id, terrain = interaction.user.id, self.turns.terrain_of(guild_id)
        first_day = min(self.bot.content.rules.seasons.race_days)
        race = contests.race_key(harrows.encode(terrain, 0), first_day)
        if await seasons.has_raced(self.bot.db, user_id, race):
            return None
        present = await self.turns.peek(user_id)
        has_begun = present and not present.game.run.tutorial_clock_frozen
        return (
            None
            if present and has_begun and present.game.save.seeds.terrain == terrain
            else terrain
        )

    def _reset(self, game: Game, calling: str, dared: int, terrain: int | None) -> list[str]:
        """Gives the looks that it took off."""
        shed, seeds = looks.shed_by_new_run(game), self.turns.new_seeds()
        reset_for_new_run(game, seeds, calling, harrows.from_bits(game.content, dared), terrain)
        return shed
