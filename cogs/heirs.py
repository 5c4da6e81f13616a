"""The page of heirs, and handing on."""

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes import places
from bot.routes.line import HandOn
from bot.screens.home.panel import panel
from bot.screens.kit.screen import Screen
from bot.screens.line import death, heirs
from bot.turns.turn import Turn
from game.lifecycle import handing_on
from game.systems.digger.death import has_heir


class Heirs(GameCog):
    @handles(places.Heirs)
    async def look(self, interaction: Interaction, route: places.Heirs) -> None:
        turn = await visits.take(interaction, lambda game: handing_on.consider(game, route.calling))
        await show(interaction, heirs.page(turn, calling=turn.result))

    @handles(HandOn)
    async def hand_on(self, interaction: Interaction, route: HandOn) -> None:
        await confirm(
            interaction,
            route,
            lambda game: handing_on.hand_on(game, route.calling, route.heir),
            done=lambda turn: panel(turn, death.succession(turn, turn.result)),
            present=_present,
        )


def _present(turn: Turn[object], lead: str) -> Screen:
    is_open = has_heir(turn.game) and handing_on.is_open(turn.game)
    return heirs.page(turn, lead) if is_open else panel(turn, lead)
