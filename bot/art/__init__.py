"""The game's pictures, as PNGs with alt text. Sprites, font and palette are in data/."""

from bot.art.canvas import Picture
from bot.art.pictures import cross_section, graveyard
from bot.art.records import ending, run_card
from bot.art.rooms import sealed_room

__all__ = ["Picture", "cross_section", "ending", "graveyard", "run_card", "sealed_room"]
