"""/calling and /carryon. Either may change the calling, and both ask before a landmark is lost."""

from dataclasses import dataclass, replace

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.autocomplete import Picked, choices
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes import places
from bot.routes.feats import FeatPage, PerformFeat
from bot.routes.line import CarryOn, ChooseCalling, ChoosePerk, SkipTutorial
from bot.screens.home.panel import panel
from bot.screens.kit import feat_words, results
from bot.screens.kit.screen import Screen
from bot.screens.line import calling as screens
from bot.screens.line import death, heirs
from bot.screens.line.feat import feat_page
from bot.turns.turn import Turn
from game.core import Game
from game.lifecycle import callings, handing_on
from game.lifecycle.carry_on import Succession, continue_as_relative
from game.systems.digger import feats, skills, tutorial
from game.systems.effects.deals import Terms


@dataclass(frozen=True)
class AtStake:
    calling: str
    landmark: str


@dataclass(frozen=True)
class StillDigging:
    calling: str | None


class Callings(GameCog):
    @app_commands.command(description="Your feat, skills, perks and calling.")
    @app_commands.describe(calling="Choose this calling, or switch to it after a death.")
    async def calling(self, interaction: Interaction, calling: Picked | None = None) -> None:
        if calling is None:
            await self.look(interaction, places.Calling())
        else:
            await self.choose(interaction, ChooseCalling(calling))

    @app_commands.command(description="Send a fallen digger's heir, or let a living one hand on.")
    @app_commands.describe(calling="The heir's calling. By default, that of the line.")
    async def carryon(self, interaction: Interaction, calling: Picked | None = None) -> None:
        await self.carry_on(interaction, CarryOn(calling=calling, by_command=True))

    @calling.autocomplete("calling")
    async def first_callings(self, _: Interaction, typed: str) -> list[Choice[str]]:
        none = (callings.NONE, "No calling", "No head start and no landmark.")
        return choices(typed, [*screens.callings(self.bot.content), none])

    @carryon.autocomplete("calling")
    async def heirs_callings(self, _: Interaction, typed: str) -> list[Choice[str]]:
        return choices(typed, screens.callings(self.bot.content))

    @handles(places.Calling)
    async def look(self, interaction: Interaction, _: places.Calling) -> None:
        await show(interaction, screens.calling(await visits.look(interaction)))

    @handles(FeatPage)
    async def look_at_feat(self, interaction: Interaction, _: FeatPage) -> None:
        await show(interaction, feat_page(await visits.look(interaction)))

    @handles(PerformFeat)
    async def perform_feat(self, interaction: Interaction, route: PerformFeat) -> None:
        def done(turn: Turn[list[Terms]]) -> Screen:
            return panel(turn, feat_words.performed(turn, feats.own(turn.game) or ""))

        await confirm(interaction, route, feats.perform, done=done, present=feat_page)

    @handles(SkipTutorial)
    async def skip_tutorial(self, interaction: Interaction, _: SkipTutorial) -> None:
        turn = await visits.take(interaction, tutorial.skip)
        is_last_beat = turn.game.run.tutorial_clock_frozen
        await show(interaction, screens.calling(turn) if is_last_beat else panel(turn))

    @handles(ChoosePerk)
    async def choose_perk(self, interaction: Interaction, route: ChoosePerk) -> None:
        await confirm(
            interaction,
            route,
            lambda game: skills.choose_perk(game, route.perk),
            done=lambda turn: panel(turn, results.perk_chosen(turn, turn.result)),
            present=screens.calling,
        )

    @handles(ChooseCalling)
    async def choose(self, interaction: Interaction, route: ChooseCalling) -> None:
        def act(game: Game) -> AtStake | str | None:
            if game.run.is_dead:
                return _at_stake(game, route) or callings.switch_calling(game, route.calling)
            return callings.choose_calling(game, route.calling)

        def done(turn: Turn[AtStake | str | None]) -> Screen:
            if isinstance(turn.result, AtStake):
                return _ask_first(turn, turn.result, route)
            if turn.game.run.is_dead:
                return panel(turn, screens.switched(turn, turn.result))
            return panel(turn, screens.chosen(turn), pictured=route.offer is not None)

        await confirm(interaction, route, act, done=done, present=panel)

    @handles(CarryOn)
    async def carry_on(self, interaction: Interaction, route: CarryOn) -> None:
        def act(game: Game) -> AtStake | StillDigging | Succession:
            if not game.run.is_dead:
                handing_on.require_open(game)
                return StillDigging(handing_on.consider(game, route.calling))
            guided = route.by_command and not game.profile.has_played
            return _at_stake(game, route) or continue_as_relative(
                game, route.calling, heir=route.heir, queue_tutorial=guided
            )

        def done(turn: Turn[AtStake | StillDigging | Succession]) -> Screen:
            if isinstance(turn.result, StillDigging):
                return heirs.page(turn, calling=turn.result.calling)
            if isinstance(turn.result, AtStake):
                return _ask_first(turn, turn.result, route)
            did = death.succession(turn, turn.result)
            return panel(turn, did, pictured=route.offer is not None)

        await confirm(interaction, route, act, done=done, present=panel)


def _at_stake(game: Game, route: ChooseCalling | CarryOn) -> AtStake | None:
    if not (route.calling and game.run.is_dead) or route.confirmed:
        return None
    landmark = callings.landmark_at_stake(game, route.calling)
    return AtStake(callings.resolve_calling(game, route.calling), landmark) if landmark else None


def _ask_first(turn: Turn[object], stake: AtStake, route: ChooseCalling | CarryOn) -> Screen:
    sure = replace(route, calling=stake.calling, confirmed=True)
    return screens.landmark_warning(turn, stake.calling, stake.landmark, sure)
