"""Every handler asks before it makes a costly move, and the answer repeats its route."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import Any

from bot.interactions import visits
from bot.interactions.reply import Interaction, show
from bot.routes import Route, codec
from bot.screens.problems.costly import question
from bot.turns.costly import TooCostly

Method = Callable[..., Awaitable[None]]


def asking_first(handler: Method) -> Method:
    @wraps(handler)
    async def ask_or_act(
        cog: object, interaction: Interaction, route: Route, *more: object
    ) -> None:
        data: Any = interaction.data
        interaction.extras[visits.ACCEPTED] = codec.accepted_seconds(data.get("custom_id", ""))
        try:
            await handler(cog, interaction, route, *more)
        except TooCostly as costly:
            await show(interaction, question(await visits.look(interaction), route, costly))

    return ask_or_act
