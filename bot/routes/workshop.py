"""Crafting."""

from bot.routes import Route
from bot.routes.quoted import Quoted
from game.core import Game
from game.lookup import resolve
from game.systems.works import crafts


class OpenRecipe(Route):
    recipe: str


class OrderCraft(Quoted):
    recipe: str
    amount: int | None = None
    offer_at = 2

    def terms(self, game: Game) -> object:
        key = resolve(self.recipe, game.content.recipes)
        return game.content.recipes[key].cost, crafts.batch_yield(game, key)
