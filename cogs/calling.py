"""/calling and /carryon: the calling (class) of a digger (character), and who succeeds them.

A calling has a feat (a special action) and a landmark (a special building). When a digger dies, an
heir carries on, and a living digger may also retire ("hand on"). The calling can change only at
such a succession, and the player is asked first if that would lose the landmark.
"""

from dataclasses import dataclass, replace

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.options import Autocompleted, matching_choices
from bot.routes import line as routes
from bot.routes.navigation import Calling, Heirs
from bot.screens.home.panel import panel
from bot.screens.kit import feat_words, results
from bot.screens.kit.screen import Screen
from bot.screens.line import calling as screens
from bot.screens.line import death, heirs
from bot.screens.line.feat import feat_page
from bot.turns.costly_moves import MoveKind
from bot.turns.turn import Turn
from game.core import Game
from game.lifecycle import callings, handing_on
from game.lifecycle.carry_on import Succession, continue_as_relative
from game.systems.digger import feats, skills, tutorial
from game.systems.digger.death import has_heir
from game.systems.effects.deals import Terms

_CallingRoute = routes.ChooseCalling | routes.CarryOn


@dataclass(frozen=True)
class LandmarkAtRisk:
    """Nothing was done yet, because switching to `calling` would lose `landmark`."""

    calling: str
    landmark: str


@dataclass(frozen=True)
class StillAlive:
    """The digger is alive, so /carryon offers retirement, with an heir of this calling."""

    calling: str | None  # None keeps the present calling.


class CallingCog(GameCog):
    @app_commands.command(description="Your feat, skills, perks and calling.")
    @app_commands.describe(calling="Choose this calling, or switch to it after a death.")
    async def calling(self, interaction: Interaction, calling: Autocompleted | None = None) -> None:
        if calling is None:
            await self.show_calling(interaction, Calling())
        else:
            await self.choose_calling(interaction, routes.ChooseCalling(calling))

    @app_commands.command(description="Send a fallen digger's heir, or let a living one hand on.")
    @app_commands.describe(calling="The heir's calling. By default, that of the line.")
    async def carryon(self, interaction: Interaction, calling: Autocompleted | None = None) -> None:
        await self.carry_on(interaction, routes.CarryOn(calling=calling, by_command=True))

    @calling.autocomplete("calling")
    async def complete_calling(self, _: Interaction, typed: str) -> list[Choice[str]]:
        none = (callings.NONE, "No calling", "No head start and no landmark.")
        return matching_choices(typed, [*screens.calling_choices(self.services.content), none])

    @carryon.autocomplete("calling")
    async def complete_heirs_calling(self, _: Interaction, typed: str) -> list[Choice[str]]:
        return matching_choices(typed, screens.calling_choices(self.services.content))

    @handles(Calling)
    async def show_calling(self, interaction: Interaction, _: Calling) -> None:
        await show(interaction, screens.calling_page(await visits.look(interaction)))

    @handles(routes.FeatPage)
    async def show_feat(self, interaction: Interaction, _: routes.FeatPage) -> None:
        await show(interaction, feat_page(await visits.look(interaction)))

    @handles(routes.PerformFeat)
    async def perform_feat(self, interaction: Interaction, route: routes.PerformFeat) -> None:
        def on_done(turn: Turn[list[Terms]]) -> Screen:
            return panel(turn, feat_words.result_text(turn, feats.of_digger(turn.game) or ""))

        await visits.act_unless_stale(
            interaction, route, feats.perform, on_done=on_done, on_stale=feat_page
        )

    @handles(routes.SkipTutorial)
    async def skip_tutorial(self, interaction: Interaction, _: routes.SkipTutorial) -> None:
        turn = await visits.act(interaction, tutorial.skip)
        needs_calling = turn.game.run.tutorial_clock_frozen  # Choosing one starts the clock.
        await show(interaction, screens.calling_page(turn) if needs_calling else panel(turn))

    @handles(routes.ChoosePerk)
    async def choose_perk(self, interaction: Interaction, route: routes.ChoosePerk) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: skills.choose_perk(game, route.perk),
            on_done=lambda turn: panel(turn, results.describe_perk(turn, turn.result)),
            on_stale=screens.calling_page,
            kind=MoveKind.TRADE,
        )

    @handles(routes.ChooseCalling)
    async def choose_calling(self, interaction: Interaction, route: routes.ChooseCalling) -> None:
        def act(game: Game) -> LandmarkAtRisk | str | None:
            """If dead, switch and return any landmark lost. If alive, return the calling chosen."""
            if game.run.is_dead:
                risk = _landmark_at_risk(game, route)
                return risk or callings.switch_calling(game, route.calling)
            return callings.choose_calling(game, route.calling)

        def on_done(turn: Turn[LandmarkAtRisk | str | None]) -> Screen:
            if isinstance(turn.result, LandmarkAtRisk):
                return _warning_screen(turn, turn.result, route)
            if turn.game.run.is_dead:
                return panel(turn, screens.switched_text(turn, turn.result))
            is_button = route.terms_hash is not None  # A slash command has no hash.
            return panel(turn, screens.chosen_text(turn), with_picture=is_button)

        await visits.act_unless_stale(interaction, route, act, on_done=on_done, on_stale=panel)

    @handles(routes.CarryOn)
    async def carry_on(self, interaction: Interaction, route: routes.CarryOn) -> None:
        def act(game: Game) -> LandmarkAtRisk | StillAlive | Succession:
            if not game.run.is_dead:
                handing_on.require_open(game)
                return StillAlive(handing_on.check_succession(game, route.calling))
            needs_tutorial = route.by_command and not game.profile.has_played
            return _landmark_at_risk(game, route) or continue_as_relative(
                game, route.calling, queue_tutorial=needs_tutorial
            )

        def on_done(turn: Turn[LandmarkAtRisk | StillAlive | Succession]) -> Screen:
            if isinstance(turn.result, StillAlive):
                return heirs.page(turn, calling=turn.result.calling)
            if isinstance(turn.result, LandmarkAtRisk):
                return _warning_screen(turn, turn.result, route)
            is_button = route.terms_hash is not None  # A slash command has no hash.
            message = death.succession_text(turn, turn.result)
            return panel(turn, message, with_picture=is_button)

        await visits.act_unless_stale(interaction, route, act, on_done=on_done, on_stale=panel)

    @handles(Heirs)
    async def show_heir(self, interaction: Interaction, route: Heirs) -> None:
        turn = await visits.act(  # This changes nothing, but refuses an impossible calling.
            interaction, lambda game: handing_on.check_succession(game, route.calling)
        )
        await show(interaction, heirs.page(turn, calling=turn.result))

    @handles(routes.HandOn)
    async def retire(self, interaction: Interaction, route: routes.HandOn) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: handing_on.hand_on(game, route.calling),
            on_done=lambda turn: panel(turn, death.succession_text(turn, turn.result)),
            on_stale=_heir_or_panel,
        )


def _heir_or_panel(turn: Turn[object], message: str) -> Screen:
    can_retire = has_heir(turn.game) and handing_on.is_open(turn.game)
    return heirs.page(turn, message) if can_retire else panel(turn, message)


def _landmark_at_risk(game: Game, route: _CallingRoute) -> LandmarkAtRisk | None:
    if not route.calling or route.confirmed:
        return None
    if landmark := callings.landmark_lost_by_switch(game, route.calling):
        return LandmarkAtRisk(callings.resolve_calling(game, route.calling), landmark)
    return None


def _warning_screen(turn: Turn[object], risk: LandmarkAtRisk, route: _CallingRoute) -> Screen:
    confirmed_route = replace(route, calling=risk.calling, confirmed=True)
    return screens.landmark_warning(turn, risk.calling, risk.landmark, confirmed_route)
