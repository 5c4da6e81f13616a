"""A message as a plain value: what to show, and where each button leads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from discord import ButtonStyle, Embed

from bot.routes import Route


@dataclass(slots=True)
class Button:
    label: str
    route: Route
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False
    icon: str = ""
    """The id of a good, whose icon takes the place of `emoji` once Discord has it."""
    accepted_seconds: int = 0
    """By how much its screen said that it brings the end closer, so that it need not ask."""


@dataclass(slots=True)
class Option:
    """A menu entry. It leads to a route in a `Menu`, and holds a string in a `Checklist`."""

    label: str
    value: Route | str
    description: str | None = None
    emoji: str | None = None
    selected: bool = False
    icon: str = ""


@dataclass(slots=True)
class Menu:
    """Pick one entry, and follow its route."""

    placeholder: str
    options: Sequence[Option]


@dataclass(slots=True)
class Checklist:
    """Tick any entries. They arrive in the route's `picks` field, a tuple of strings."""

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
    rows: Sequence[Row] = ()
    """Up to five. An empty row, or a menu with no entries, is left out."""
    attachment: Attachment | None = None
    private: bool = False
    """For the player's eyes alone, whatever they and the server have chosen."""
    aside: bool = False
    """After a press, comes as a new message and leaves the pressed one as it is."""
    content: str | None = None
    """A line of plain text, for notifications and for readers who have embeds turned off."""
    icons: Mapping[str, str] = field(default_factory=dict)
    """The emoji for each `icon` of its buttons and entries, filled in as it is sent."""
