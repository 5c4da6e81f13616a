"""Placeholders for icons in a screen's text. They are replaced with emojis as it is sent.

The emojis may not be uploaded yet, so a screen never holds one itself. In a description write
`icons.beside("iron", "12 iron")`, and give a button or a menu entry `icon="iron"`. Discord does
not draw custom emojis in a label, a title, a footer or autocomplete.
"""

import re

from bot.screens.kit import words
from game.content import Content
from game.units import Goods

# Captures the id. A user cannot forge one: `words.escape` replaces their control characters.
PLACEHOLDER = re.compile("\x02([^\x03]*)\x03")


def beside(key: str, text: str) -> str:
    """Put the icon of `key` before `text`. The text must name the thing, in case it has no icon."""
    return f"\x02{key}\x03{text}"


def goods(content: Content, amounts: Goods, sign: str = "") -> str:
    """List goods as `words.goods` does, with an icon before each. `sign` is "+", "−" or ""."""
    return ", ".join(
        [beside(good, sign + words.amount(content, good, n)) for good, n in amounts.items() if n]
    )
