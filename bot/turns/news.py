"""News: what the bot must tell a player once, stored until a reply that shows it has arrived."""

from dataclasses import dataclass, field

from db import players
from db.writer import Statement
from game.content import load_content
from game.lifecycle.loading import load
from game.state.codec import Format
from game.state.notes import Note
from game.state.summary import Summary


@dataclass(slots=True)
class News:
    # The field names are stored as JSON keys, so they cannot be renamed.
    first_run: bool = False  # The player's very first run has just begun.
    outage_seconds: int = 0  # Real time that did not count, because the bot was unreachable.
    update_seconds: int = 0  # Real time that did not count, after a rule change or a save repair.
    game_has_grown: bool = False  # The run dates from the first release, which had fewer features.
    restored: bool = False  # The bot's operator restored the run and the profile from a backup.
    bell_offered: bool = False  # The player may now turn on the bell, a call for help.
    bell_answered: bool = False  # Others have answered that call. `Turn.bell` lists them.
    broken: list[str] = field(default_factory=list)  # Damaged save sections, which were reset.
    undelivered: list[str] = field(default_factory=list)  # The kinds of notice whose DM failed.
    won_a_season: bool = False  # The player won a server's monthly contest.
    notes: list[Note] = field(default_factory=list)  # What an update changed for this player.
    returns: Summary | None = None  # An unshown summary of an absence, set only while stored.

    def add(self, other: "News") -> None:
        """Merge `other` into this, except for `returns`, which the game merges."""
        self.first_run |= other.first_run
        self.bell_offered |= other.bell_offered
        self.bell_answered |= other.bell_answered
        self.game_has_grown |= other.game_has_grown
        self.restored |= other.restored
        self.won_a_season |= other.won_a_season
        self.outage_seconds += other.outage_seconds
        self.update_seconds += other.update_seconds
        self.broken = sorted({*self.broken, *other.broken})
        self.undelivered = sorted({*self.undelivered, *other.undelivered})
        self.notes = self.notes + [note for note in other.notes if note not in self.notes]


NO_NEWS = News()
_FORMAT = Format(News, summary_keys=("returns",))


def add_unread(user_id: int, news: News, key: str) -> Statement:
    return players.add_unread(user_id, key, _FORMAT.dump(news, omit_defaults=True).decode())


def read_news(stored: str) -> News:
    """Parse stored news. Damage is ignored, since news only describes what the save holds."""
    return load(_FORMAT, stored.encode(), load_content(), News)[0]
