"""The game's three pictures, as PNGs with alt text. Sprites, font and palette are in data/."""

from bot.art.canvas import Picture
from bot.art.pictures import cross_section, graveyard, run_card

__all__ = ["Picture", "cross_section", "graveyard", "run_card"]
