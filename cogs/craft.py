"""/craft and /inventory."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.autocomplete import Picked, choices, game_of
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.offers import confirm
from bot.routes.places import Stores, Workshop
from bot.routes.workshop import OpenRecipe, OrderCraft
from bot.screens.work import workshop as screens
from bot.screens.work.stores import stores
from game.lookup import resolve
from game.refusals import check_range
from game.systems.works import crafts


class Crafting(GameCog):
    @app_commands.command(description="Order a pick or a material, or look over the workshop.")
    @app_commands.describe(
        item="What to make. Leave it out to see the workshop.",
        amount="How many, rounded up to whole batches. By default, one batch.",
    )
    async def craft(
        self, interaction: Interaction, item: Picked | None = None, amount: int | None = None
    ) -> None:
        if item:
            await self.order(interaction, OrderCraft(item, amount))
        else:
            check_range("amount", amount, self.bot.content.rules.workshop.batches)
            await self.workshop(interaction, Workshop(amount=amount))

    @craft.autocomplete("item")
    async def items(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        game = await game_of(interaction)
        return choices(typed, screens.suggestions(game))

    @app_commands.command(description="See your materials, picks, food and water.")
    async def inventory(self, interaction: Interaction) -> None:
        await self.stores(interaction, Stores())

    @handles(Workshop)
    async def workshop(self, interaction: Interaction, route: Workshop) -> None:
        await show(interaction, screens.workshop(await visits.look(interaction), route))

    @handles(OpenRecipe)
    async def recipe(self, interaction: Interaction, route: OpenRecipe) -> None:
        key = resolve(route.recipe, self.bot.content.recipes)
        await show(interaction, screens.recipe_page(await visits.look(interaction), key))

    @handles(OrderCraft)
    async def order(self, interaction: Interaction, route: OrderCraft) -> None:
        await confirm(
            interaction,
            route,
            lambda game: crafts.craft(game, route.recipe, route.amount),
            done=screens.ordered,
            present=lambda turn, lead: screens.workshop(turn, Workshop(), lead),
        )

    @handles(Stores)
    async def stores(self, interaction: Interaction, route: Stores) -> None:
        await show(interaction, stores(await visits.look(interaction), route.page))
