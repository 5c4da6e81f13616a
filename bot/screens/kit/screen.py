"""A Discord message as plain data: what to show, and the route (the meaning) of each button."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from discord import ButtonStyle, Colour, Embed

from bot.routes import Route


@dataclass(slots=True)
class Button:
    label: str
    route: Route
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False
    icon: str = ""  # The id of an item, whose icon replaces `emoji` once it has been uploaded.
    # How much life the screen says that this press costs. Only a greater loss must be confirmed.
    accepted_seconds: int = 0


@dataclass(slots=True)
class Option:
    """A menu entry. Its `value` is a route in a `Menu`, and a string in a `Checklist`."""

    label: str
    value: Route | str
    description: str | None = None
    selected: bool = False
    icon: str = ""  # The id of an item, whose icon is shown once it has been uploaded.


@dataclass(slots=True)
class Menu:
    """A select menu in which the player picks one entry, whose route is then followed."""

    placeholder: str
    options: Sequence[Option]


@dataclass(slots=True)
class Checklist:
    """A multiple-choice menu. The ticked values arrive in the route's `selected` tuple."""

    placeholder: str
    route: Route
    options: Sequence[Option]


Row = Sequence[Button] | Menu | Checklist


@dataclass(slots=True)
class Attachment:
    """A picture or a download. An embed shows a picture with `set_image(url=picture.url)`."""

    filename: str
    data: bytes
    alt: str | None = None

    @property
    def url(self) -> str:
        return f"attachment://{self.filename}"


@dataclass(slots=True)
class Screen:
    embeds: Sequence[Embed]
    rows: Sequence[Row] = ()  # Up to five. An empty row, or a menu with no entries, is left out.
    attachment: Attachment | None = None
    private: bool = False  # Always ephemeral, whatever the player's and the server's settings.
    as_new_message: bool = False  # After a press, leave the pressed message as it is.
    content: str | None = None  # Plain text, for notifications and for readers with embeds off.
    icons: Mapping[str, str] = field(default_factory=dict)  # Emojis by `icon` id, set on sending.


def private_message(text: str, *buttons: Button) -> Screen:
    """Return a short reply that only its reader sees, and that replaces no earlier message."""
    embed = Embed(description=text, colour=Colour.light_grey())
    return Screen([embed], [buttons], private=True, as_new_message=True)
