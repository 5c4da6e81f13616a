"""Where an icon goes in a screen. A screen only marks the place: Discord may have no icons yet.

In a description write `icons.beside("iron", "12 iron")`, and give a button or a menu entry
`icon="iron"`. Discord draws none in a label, a title, a footer or autocomplete.
"""

import re

MARK = re.compile("\x02([^\x03]*)\x03")
"""No user's text holds one: `words.isolated` takes the control characters out."""


def beside(key: str, text: str) -> str:
    """The text stands alone for an id with no icon, so it has to name the thing."""
    return f"\x02{key}\x03{text}"
