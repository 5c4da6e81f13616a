"""Where an icon goes in a screen. A screen only marks the place: Discord may have no icons yet.

In a description write `icons.beside("iron", "12 iron")`, and give a button or a menu entry
`icon="iron"`. Discord draws none in a label, a title, a footer or autocomplete.
"""

import re

from bot.screens.kit import words
from game.content import Content
from game.units import Goods

MARK = re.compile("\x02([^\x03]*)\x03")
"""No user's text holds one: `words.isolated` takes the control characters out."""


def beside(key: str, text: str) -> str:
    """The text stands alone for an id with no icon, so it has to name the thing."""
    return f"\x02{key}\x03{text}"


def goods(content: Content, amounts: Goods, sign: str = "") -> str:
    """As `words.goods`, with an icon before each."""
    return ", ".join(
        [beside(good, sign + words.amount(content, good, n)) for good, n in amounts.items() if n]
    )
