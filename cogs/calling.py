"""/calling and /carryon. Either may change the calling, and both ask before a landmark is lost."""

from dataclasses import dataclass, replace

from discord import app_commands
from discord.app_commands import Choice

from bot.autocomplete import choices
from bot.cog import GameCog, Interaction, handles, show
from bot.routes import places
from bot.routes.line import CarryOn, ChooseCalling, ChoosePerk, SkipTutorial, occasion
from bot.screens import calling as screens
from bot.screens import death, results
from bot.screens.panel import PASSED, panel
from bot.screens.screen import Screen
from bot.turns.turn import Turn
from game.core import Game
from game.lifecycle import callings
from game.lifecycle.carry_on import Succession, continue_as_relative
from game.systems import skills, tutorial


@dataclass(frozen=True)
class Passed:
    """The button was offered for a digger, or a death, that is now in the past."""


@dataclass(frozen=True)
class AtStake:
    calling: str
    landmark: str


class Callings(GameCog):
    @app_commands.command(description="Your skills, perks and calling.")
    @app_commands.describe(calling="Choose this calling, or switch to it after a death.")
    async def calling(self, interaction: Interaction, calling: str | None = None) -> None:
        if calling is None:
            await self.look(interaction, places.Calling())
        else:
            await self.choose(interaction, ChooseCalling(calling))

    @app_commands.command(description="Send the heir of a fallen digger.")
    @app_commands.describe(calling="The heir's calling. By default, that of the line.")
    async def carryon(self, interaction: Interaction, calling: str | None = None) -> None:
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
        await show(interaction, screens.calling(await self.turns.look(interaction)))

    @handles(SkipTutorial)
    async def skip_tutorial(self, interaction: Interaction, _: SkipTutorial) -> None:
        turn = await self.turns.take(interaction, tutorial.skip)
        is_last_beat = turn.game.run.tutorial_clock_frozen
        await show(interaction, screens.calling(turn) if is_last_beat else panel(turn))

    @handles(ChoosePerk)
    async def choose_perk(self, interaction: Interaction, route: ChoosePerk) -> None:
        turn = await self.turns.take(interaction, lambda game: skills.choose_perk(game, route.perk))
        await show(interaction, screens.calling(turn, results.perk_chosen(turn, turn.result)))

    @handles(ChooseCalling)
    async def choose(self, interaction: Interaction, route: ChooseCalling) -> None:
        def act(game: Game) -> Passed | AtStake | str | None:
            if hitch := _hitch(game, route):
                return hitch
            if game.run.is_dead:
                return callings.switch_calling(game, route.calling)
            return callings.choose_calling(game, route.calling)

        turn = await self.turns.take(interaction, act)
        if isinstance(turn.result, Passed | AtStake):
            screen = _held_up(turn, turn.result, route)
        elif turn.game.run.is_dead:
            screen = panel(turn, screens.switched(turn, turn.result))
        else:
            screen = panel(turn, screens.chosen(turn), pictured=route.occasion is not None)
        await show(interaction, screen)

    @handles(CarryOn)
    async def carry_on(self, interaction: Interaction, route: CarryOn) -> None:
        def act(game: Game) -> Passed | AtStake | Succession:
            guided = route.by_command and not game.profile.has_played
            return _hitch(game, route) or continue_as_relative(
                game, route.calling, queue_tutorial=guided
            )

        turn = await self.turns.take(interaction, act)
        if isinstance(turn.result, Succession):
            did = death.succession(turn, turn.result)
            await show(interaction, panel(turn, did, pictured=route.occasion is not None))
        else:
            await show(interaction, _held_up(turn, turn.result, route))


def _hitch(game: Game, route: ChooseCalling | CarryOn) -> Passed | AtStake | None:
    if route.occasion not in (None, occasion(game)):
        return Passed()
    if route.calling and game.run.is_dead and not route.confirmed:
        landmark = callings.landmark_at_stake(game, route.calling)
        return (
            AtStake(callings.resolve_calling(game, route.calling), landmark) if landmark else None
        )
    return None


def _held_up(turn: Turn[object], hitch: Passed | AtStake, route: ChooseCalling | CarryOn) -> Screen:
    if isinstance(hitch, Passed):
        return panel(turn, PASSED)
    confirm = replace(route, calling=hitch.calling, occasion=occasion(turn.game), confirmed=True)
    return screens.landmark_warning(turn, hitch.calling, hitch.landmark, confirm)
