"""Crafting."""

from bot.routes import Route


class OpenRecipe(Route):
    recipe: str


class OrderCraft(Route):
    recipe: str
    amount: int | None = None
