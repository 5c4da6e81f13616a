"""/hollow and /ritual."""

from collections.abc import Callable

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.gambles import EnterHollow, HoldRitual, LeaveHollow, TakeDoor
from bot.routes.places import BlackHollow, Ritual
from bot.routes.quoted import Quoted
from bot.screens.gambles.hollow import black_hollow, stepped
from bot.screens.gambles.ritual import astrolabe, held
from game.core import Game
from game.lifecycle import hollow
from game.systems.mine import ritual


class Gambles(GameCog):
    @app_commands.command(description="Risk the village's days for loot in Black Hollow.")
    async def hollow(self, interaction: Interaction) -> None:
        await self.black_hollow(interaction, BlackHollow())

    @app_commands.command(description="Reseed the deep with the Astrolabe. Asks first.")
    async def ritual(self, interaction: Interaction) -> None:
        await self.astrolabe(interaction, Ritual())

    @handles(BlackHollow)
    async def black_hollow(self, interaction: Interaction, _: BlackHollow) -> None:
        await show(interaction, black_hollow(await visits.look(interaction)))

    @handles(EnterHollow)
    async def enter(self, interaction: Interaction, route: EnterHollow) -> None:
        await _step(interaction, route, hollow.enter)

    @handles(TakeDoor)
    async def descend(self, interaction: Interaction, route: TakeDoor) -> None:
        await _step(interaction, route, lambda game: hollow.descend(game, route.door))

    @handles(LeaveHollow)
    async def leave(self, interaction: Interaction, route: LeaveHollow) -> None:
        await _step(interaction, route, hollow.resolve_expedition)

    @handles(Ritual)
    async def astrolabe(self, interaction: Interaction, _: Ritual) -> None:
        await show(interaction, astrolabe(await visits.look(interaction)))

    @handles(HoldRitual)
    async def hold(self, interaction: Interaction, route: HoldRitual) -> None:
        await confirm(interaction, route, ritual.perform, done=held, present=astrolabe)


async def _step(
    interaction: Interaction, route: Quoted, step: Callable[[Game], hollow.Homecoming | None]
) -> None:
    await confirm(interaction, route, step, done=stepped, present=black_hollow)
