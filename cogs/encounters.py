"""/village, /omen, /relics, /hollow and /ritual: the choices that a player meets along the way.

A tale is a short story with a choice. An omen is a temporary change in the Maw, the besieging
monster. A relic is a lasting bonus with a drawback. Black Hollow is a push-your-luck expedition.
"""

from collections.abc import Callable

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes import Quoted
from bot.routes import encounters as routes
from bot.routes.navigation import BlackHollow, OmenPage, Relics, Ritual, VillageHall
from bot.screens.gambles.hollow import after_move, black_hollow
from bot.screens.gambles.ritual import after_ritual, astrolabe
from bot.screens.home import relics as relic_screens
from bot.screens.home import tale
from bot.screens.home import village as village_screens
from bot.screens.home.omen import after_offering, chosen_text, later_omen_page, omen_page
from bot.screens.home.panel import panel
from bot.turns.costly_moves import MoveKind
from game.core import Game
from game.lifecycle import hollow
from game.systems.mine import ritual, rooms
from game.systems.omens import answers
from game.systems.people import tales


class VillageCog(GameCog):
    @app_commands.command(description="Hear the elders, or answer a tale.")
    async def village(self, interaction: Interaction) -> None:
        await self.show_village(interaction, VillageHall())

    @handles(VillageHall)
    async def show_village(self, interaction: Interaction, _: VillageHall) -> None:
        await show(interaction, village_screens.village_page(await visits.look(interaction)))

    @handles(routes.HearTale)
    async def show_tale(self, interaction: Interaction, _: routes.HearTale) -> None:
        turn = await visits.look(interaction)
        await show(interaction, village_screens.tale_or_village_page(turn))

    @handles(routes.AnswerTale)
    async def answer_tale(self, interaction: Interaction, route: routes.AnswerTale) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: tales.answer(game, route.answer),
            on_done=lambda turn: panel(turn, tale.answered_text(turn)),
            on_stale=village_screens.tale_or_village_page,
        )


class OmenCog(GameCog):
    @app_commands.command(description="The Maw's coming moods, and how to answer them.")
    async def omen(self, interaction: Interaction) -> None:
        await self.show_omen(interaction, OmenPage())

    @handles(OmenPage)
    async def show_omen(self, interaction: Interaction, _: OmenPage) -> None:
        await show(interaction, omen_page(await visits.look(interaction)))

    @handles(routes.LaterOmen)
    async def show_later_omen(self, interaction: Interaction, route: routes.LaterOmen) -> None:
        await show(interaction, later_omen_page(await visits.look(interaction), route.day))

    @handles(routes.ChooseAnswer)
    async def choose_answer(self, interaction: Interaction, route: routes.ChooseAnswer) -> None:
        page = omen_page if route.from_omen_page else panel
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: answers.choose(game, route.omen, route.reward),
            on_done=lambda turn: page(turn, chosen_text(turn)),
            on_stale=page,
            kind=MoveKind.TRADE,
        )

    @handles(routes.MakeOffering)
    async def make_offering(self, interaction: Interaction, route: routes.MakeOffering) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: answers.offer(game, route.omen),
            on_done=after_offering,
            on_stale=omen_page,
        )


class RelicsCog(GameCog):
    @app_commands.command(description="The sealed rooms, their pages and the line's relics.")
    async def relics(self, interaction: Interaction) -> None:
        await self.show_overview(interaction, Relics())

    @handles(Relics)
    async def show_overview(self, interaction: Interaction, _: Relics) -> None:
        await show(interaction, relic_screens.overview(await visits.look(interaction)))

    @handles(routes.OpenRoom)
    async def open_room(self, interaction: Interaction, route: routes.OpenRoom) -> None:
        turn = await visits.act(interaction, lambda game: rooms.open_room(game, route.room))
        await show(interaction, relic_screens.choice_page(turn, route.room))

    @handles(routes.ReadPage)
    async def show_story_page(self, interaction: Interaction, route: routes.ReadPage) -> None:
        await show(interaction, relic_screens.page(await visits.look(interaction), route.room))

    @handles(routes.SeeOffer)
    async def show_relic_choice(self, interaction: Interaction, route: routes.SeeOffer) -> None:
        turn = await visits.look(interaction)
        await show(interaction, relic_screens.choice_page(turn, route.room))

    @handles(routes.KeepRelic)
    async def keep_relic(self, interaction: Interaction, route: routes.KeepRelic) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: rooms.keep(game, route.relic),
            on_done=lambda turn: panel(turn, relic_screens.kept_text(turn)),
            on_stale=relic_screens.overview,
        )


class HollowAndRitualCog(GameCog):
    @app_commands.command(description="Risk the village's days for loot in Black Hollow.")
    async def hollow(self, interaction: Interaction) -> None:
        await self.show_hollow(interaction, BlackHollow())

    @app_commands.command(description="Reseed the deep with the Astrolabe. Asks first.")
    async def ritual(self, interaction: Interaction) -> None:
        await self.show_ritual(interaction, Ritual())

    @handles(BlackHollow)
    async def show_hollow(self, interaction: Interaction, _: BlackHollow) -> None:
        await show(interaction, black_hollow(await visits.look(interaction)))

    @handles(routes.EnterHollow)
    async def enter_hollow(self, interaction: Interaction, route: routes.EnterHollow) -> None:
        await _hollow_step(interaction, route, hollow.enter)

    @handles(routes.TakeDoor)
    async def take_door(self, interaction: Interaction, route: routes.TakeDoor) -> None:
        await _hollow_step(interaction, route, lambda game: hollow.descend(game, route.door))

    @handles(routes.LeaveHollow)
    async def leave_hollow(self, interaction: Interaction, route: routes.LeaveHollow) -> None:
        await _hollow_step(interaction, route, hollow.resolve_expedition)

    @handles(Ritual)
    async def show_ritual(self, interaction: Interaction, _: Ritual) -> None:
        await show(interaction, astrolabe(await visits.look(interaction)))

    @handles(routes.HoldRitual)
    async def perform_ritual(self, interaction: Interaction, route: routes.HoldRitual) -> None:
        await visits.act_unless_stale(
            interaction, route, ritual.perform, on_done=after_ritual, on_stale=astrolabe
        )


async def _hollow_step(
    interaction: Interaction, route: Quoted, step: Callable[[Game], hollow.TripResult | None]
) -> None:
    await visits.act_unless_stale(
        interaction, route, step, on_done=after_move, on_stale=black_hollow
    )
