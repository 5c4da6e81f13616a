"""/craft orders pickaxes and materials from the workshop. /inventory lists what is in store."""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.interactions.options import Autocompleted, matching_choices, peek_game
from bot.routes.navigation import Stores, Workshop
from bot.routes.work import OpenRecipe, OrderCraft
from bot.screens.work import workshop as screens
from bot.screens.work.stores import stores
from game.lookup import resolve
from game.refusals import check_range
from game.systems.works import crafts


class CraftCog(GameCog):
    @app_commands.command(description="Order a pick or a material, or look over the workshop.")
    @app_commands.describe(
        item="What to make. Leave it out to see the workshop.",
        amount="How many, rounded up to whole batches. By default, one batch.",
    )
    async def craft(
        self, interaction: Interaction, item: Autocompleted | None = None, amount: int | None = None
    ) -> None:
        if item:
            await self.order(interaction, OrderCraft(item, amount))
        else:
            # The workshop page then orders this amount of whichever recipe is chosen.
            check_range("amount", amount, self.services.content.rules.workshop.batches)
            await self.show_workshop(interaction, Workshop(amount=amount))

    @craft.autocomplete("item")
    async def complete_item(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        return matching_choices(typed, screens.recipe_choices(await peek_game(interaction)))

    @app_commands.command(description="See your materials, picks, food and water.")
    async def inventory(self, interaction: Interaction) -> None:
        await self.show_inventory(interaction, Stores())

    @handles(Workshop)
    async def show_workshop(self, interaction: Interaction, route: Workshop) -> None:
        await show(interaction, screens.workshop(await visits.look(interaction), route))

    @handles(OpenRecipe)
    async def show_recipe(self, interaction: Interaction, route: OpenRecipe) -> None:
        key = resolve(route.recipe, self.services.content.recipes)
        await show(interaction, screens.recipe_page(await visits.look(interaction), key))

    @handles(OrderCraft)
    async def order(self, interaction: Interaction, route: OrderCraft) -> None:
        await visits.act_unless_stale(
            interaction,
            route,
            lambda game: crafts.craft(game, route.recipe, route.amount),
            on_done=screens.after_order,
            on_stale=lambda turn, message: screens.workshop(turn, Workshop(), message),
        )

    @handles(Stores)
    async def show_inventory(self, interaction: Interaction, route: Stores) -> None:
        await show(interaction, stores(await visits.look(interaction), route.page))
