"""Draws the game's pictures as pixel-art PNGs with alt text.

Coordinates are pixels from the top left, with y growing downwards. An ink is a palette index, named
by hue and brightness from 0 to 9, such as "wood4". Sprites, font and palette are in data/.
"""

from bot.art.canvas import Picture
from bot.art.pictures import cross_section, ending, graveyard, run_card
from bot.art.sealed_rooms import sealed_room

__all__ = ["Picture", "cross_section", "ending", "graveyard", "run_card", "sealed_room"]
