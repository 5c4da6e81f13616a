"""Why an action was not taken."""

from discord import Embed

from bot.screens.screen import Screen
from game.refusals import Refusal


def refused(refusal: Refusal) -> Screen:
    """The error path shows it privately, and leaves a pressed panel as it is."""
    return Screen([Embed(description=f"Not now: {refusal.reason.replace('_', ' ')}.")])
