"""/newrun: set up and start a fresh run.

A run has a calling (character class) and optional challenges (handicaps). A Harrow is a terrain
seed and a set of challenges, shared as a short code so that players can race on equal terms. Each
server has its own Harrow for each season.
"""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions import origin
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.options import Autocompleted, matching_choices
from bot.routes.line import Dare, StartRun
from bot.routes.navigation import NewRun
from bot.screens.community.contests import SERVER_HARROW_NOTE
from bot.screens.home.panel import panel
from bot.screens.line import new_run as screens
from bot.turns import board_scores
from db import seasons
from game.core import Game
from game.lifecycle import harrow as harrows
from game.lifecycle.callings import NONE, resolve_calling
from game.lifecycle.new_run import reset_for_new_run
from game.lookup import resolve, resolve_all, slug
from game.systems.digger import looks
from game.systems.digger.death import line_is_at_stake


class NewRunCog(GameCog):
    @app_commands.command(description="Start a new run. Asks first if your line could go on.")
    @app_commands.describe(
        calling="The new line's calling. Leave it out to choose from menus.",
        challenges="Any challenges, with commas between them.",
        harrow="A Harrow code, to race a friend's terrain and challenges.",
    )
    async def newrun(
        self,
        interaction: Interaction,
        calling: Autocompleted | None = None,
        challenges: str = "",
        harrow: str | None = None,
    ) -> None:
        content = self.services.content
        added = resolve_all(challenges, content.challenges)
        terrain, harrow_bits, challenge_bits = harrows.merge(content, harrow, added)
        note = screens.harrow_warning(content, terrain, harrow_bits, challenge_bits)
        if not (harrow or challenge_bits):
            terrain = await self._unplayed_server_terrain(interaction)
            if terrain is not None:
                note = SERVER_HARROW_NOTE
        if not calling:
            plan = NewRun(None, challenge_bits, terrain)
            await show(interaction, screens.set_up_page(await visits.look(interaction), plan, note))
            return

        def start_or_ask(game: Game) -> NewRun | list[str]:
            """Replace the run, or if that would lose progress, return a plan to confirm."""
            key = resolve_calling(game, calling) or NONE
            if line_is_at_stake(game):
                return NewRun(key, challenge_bits, terrain)
            return self._replace_run(game, key, challenge_bits, terrain)

        turn = await visits.act(interaction, start_or_ask)
        if isinstance(turn.result, NewRun):
            await show(interaction, screens.set_up_page(turn, turn.result, note))
        else:
            await show(interaction, screens.started_screen(turn, turn.result, note))

    @newrun.autocomplete("calling")
    async def complete_calling(self, _: Interaction, typed: str) -> list[Choice[str]]:
        entries = screens.calling_entries(self.services.content)
        return matching_choices(typed, ((key, *entry) for key, entry in entries.items()))

    @newrun.autocomplete("challenges")
    async def complete_challenges(self, _: Interaction, typed: str) -> list[Choice[str]]:
        """Suggest the comma-separated list typed so far, with one more challenge at its end."""
        table = self.services.content.challenges
        *before, last = typed.split(",")
        named = [entry.name for key, entry in table.items() if key in map(slug, before)]
        lists = [
            ", ".join([*named, entry.name])
            for key, entry in table.items()
            if entry.name not in named and slug(last) in key
        ]
        return matching_choices("", ((names, names, "") for names in lists))

    @handles(NewRun)
    async def show_set_up(self, interaction: Interaction, route: NewRun) -> None:
        note, is_blank = "", route == NewRun()
        terrain = await self._unplayed_server_terrain(interaction) if is_blank else None
        if terrain is not None:
            route, note = NewRun(terrain=terrain), SERVER_HARROW_NOTE
        await show(interaction, screens.set_up_page(await visits.look(interaction), route, note))

    @handles(Dare)
    async def choose_challenges(self, interaction: Interaction, route: Dare) -> None:
        content = self.services.content
        challenges = [resolve(key, content.challenges) for key in route.selected]
        challenge_bits = harrows.as_bits(content, challenges)
        await self.show_set_up(interaction, NewRun(route.calling, challenge_bits, route.terrain))

    @handles(StartRun)
    async def start(self, interaction: Interaction, route: StartRun) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: self._replace_run(
                game, route.calling, route.challenge_bits, route.terrain
            ),
            on_done=lambda turn: screens.started_screen(turn, turn.result),
            on_stale=panel,
        )

    async def _unplayed_server_terrain(self, interaction: Interaction) -> int | None:
        """Return the seed of this server's Harrow, unless the player is on it or has raced it."""
        if not (guild_id := origin.installed_guild_id(interaction)):
            return None
        user_id, terrain = interaction.user.id, self.turns.server_terrain(guild_id)
        first_day = min(self.services.content.rules.seasons.race_days)
        race = board_scores.race_key(harrows.encode(terrain, mask=0), first_day)
        if await seasons.has_raced(self.services.db, user_id, race):
            return None
        turn = await self.turns.peek(user_id)
        if turn is None or turn.game.run.tutorial_clock_frozen:  # No run has begun yet.
            return terrain
        return None if turn.game.save.seeds.terrain == terrain else terrain

    def _replace_run(
        self, game: Game, calling: str, challenge_bits: int, terrain: int | None
    ) -> list[str]:
        """Start the new run, and return the ids of the cosmetic items that were unequipped."""
        taken_off = looks.removed_by_new_run(game)
        challenges = harrows.from_bits(game.content, challenge_bits)
        reset_for_new_run(game, self.turns.new_seeds(), calling, challenges, terrain)
        return taken_off
