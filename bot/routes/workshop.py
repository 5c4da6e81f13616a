"""Crafting."""

from bot.routes import Route
from bot.routes.quoted import Quoted
from game.core import Game
from game.lookup import resolve


class OpenRecipe(Route):
    recipe: str


class OrderCraft(Quoted):
    recipe: str
    amount: int | None = None
    offer_at = 2

    def terms(self, game: Game) -> object:
        recipe = game.content.recipes[resolve(self.recipe, game.content.recipes)]
        return recipe.cost, recipe.amount
