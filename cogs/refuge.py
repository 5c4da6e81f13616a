"""/refuge, and what is chosen behind its door."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.ending import ChooseEnding, PassOn
from bot.routes.refuge import AskToSeal, CutHall, RefugePage, SealAtBreach, SealDoor, SendDown
from bot.screens.home.panel import panel
from bot.screens.kit.screen import Screen
from bot.screens.line import refuge as screens
from bot.turns.turn import Turn
from game.core import Game
from game.lifecycle import ending
from game.systems.digger.death import line_has_ended
from game.systems.refuge import door, halls

Result = TypeVar("Result")


class Refuge(GameCog):
    @app_commands.command(description="Cut halls below, send the village down, and seal the door.")
    async def refuge(self, interaction: Interaction) -> None:
        await self.page(interaction, RefugePage())

    @handles(RefugePage)
    async def page(self, interaction: Interaction, _: RefugePage) -> None:
        await show(interaction, _page(await visits.look(interaction)))

    @handles(CutHall)
    async def cut(self, interaction: Interaction, route: CutHall) -> None:
        await _order(interaction, route, halls.cut, screens.hall_begun)

    @handles(SendDown)
    async def send_down(self, interaction: Interaction, route: SendDown) -> None:
        action = partial(door.send_down, on=route.on)
        await _order(interaction, route, action, screens.sending_ordered)

    @handles(SealAtBreach)
    async def seal_at_breach(self, interaction: Interaction, route: SealAtBreach) -> None:
        action = partial(door.seal_at_breach, on=route.on)
        await _order(interaction, route, action, screens.sealing_ordered)

    @handles(AskToSeal)
    async def ask(self, interaction: Interaction, _: AskToSeal) -> None:
        await show(interaction, _question(await visits.look(interaction)))

    @handles(SealDoor)
    async def seal(self, interaction: Interaction, route: SealDoor) -> None:
        await confirm(interaction, route, ending.seal, done=panel, present=_question)

    @handles(ChooseEnding)
    async def choose(self, interaction: Interaction, route: ChooseEnding) -> None:
        action = partial(ending.choose, ending=route.ending)
        await confirm(interaction, route, action, done=panel, present=panel)

    @handles(PassOn)
    async def pass_on(self, interaction: Interaction, route: PassOn) -> None:
        action = partial(ending.pass_on, relic=route.relic)
        await confirm(interaction, route, action, done=panel, present=panel)


async def _order(
    interaction: Interaction,
    route: CutHall | SendDown | SealAtBreach,
    action: Callable[[Game], Result],
    told: Callable[[Turn[Result]], str],
) -> None:
    place: Callable[[Turn[object], str], Screen] = panel if route.on_panel else _page
    await confirm(
        interaction, route, action, done=lambda turn: place(turn, told(turn)), present=place
    )


def _page(turn: Turn[object], lead: str = "") -> Screen:
    return (panel if line_has_ended(turn.game) else screens.page)(turn, lead)


def _question(turn: Turn[object], lead: str = "") -> Screen:
    return (panel if line_has_ended(turn.game) else screens.ask)(turn, lead)
