"""An application's own emojis, and the limits on uploading and using them."""

import base64
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from .errors import InvalidBody
from .guild import Json
from .message import Message, walk

MOST, IMAGE_BYTES = 2000, 256 * 1024
MARKUP = re.compile(r"<a?:\w+:(\d+)>")


@dataclass(frozen=True)
class Emoji:
    id: int
    name: str
    image: bytes = field(default=b"", repr=False)

    @classmethod
    def uploaded(cls, emoji_id: int, body: Json) -> "Emoji":
        kind, _, data = body["image"].partition(";base64,")
        if not re.fullmatch(r"\w{2,32}", body["name"], re.ASCII):
            raise InvalidBody(f"{body['name']!r} is not a valid name for an emoji")
        if not re.fullmatch("data:image/(png|jpeg|gif|webp|avif)", kind):
            raise InvalidBody("an emoji's image must be a data URI")
        if len(image := base64.b64decode(data)) > IMAGE_BYTES:
            raise InvalidBody(f"an emoji's image is over the limit of {IMAGE_BYTES} bytes")
        return cls(emoji_id, body["name"], image)

    def payload(self) -> Json:
        flags = {"require_colons": True, "managed": False, "animated": False, "available": True}
        return {"id": str(self.id), "name": self.name, "roles": [], **flags}


def unknown_in(message: Message, emojis: Mapping[int, Emoji]) -> bool:
    """Whether a button or a menu entry names an emoji that the application does not have."""
    ids = [(control.get("emoji") or {}).get("id") for control in _controls(message)]
    return any(int(found) not in emojis for found in ids if found)


def problems(message: Message) -> Iterator[str]:
    """Discord takes these, and shows the markup as it is."""
    texts = [(embed.get("footer") or {}).get("text") for embed in message.embeds]
    for control in _controls(message):
        texts += [control.get(key) for key in ("label", "description", "placeholder")]
    return (f"no emoji is drawn in {text!r}" for text in texts if text and MARKUP.search(text))


def _controls(message: Message) -> list[Json]:
    return [each for part in walk(message.components) for each in (part, *part.get("options", ()))]
