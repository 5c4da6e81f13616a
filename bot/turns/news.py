"""What a player has yet to be shown. It is stored until a reply that showed it has arrived."""

from dataclasses import dataclass, field

from db import players
from db.writer import Statement
from game.content import load_content
from game.lifecycle.loading import load
from game.state.codec import Format
from game.state.summary import Summary


@dataclass(slots=True)
class News:
    first_run: bool = False
    """The player's very first run has just begun."""
    outage_seconds: int = 0
    """Real time that was not credited, because the bot was out of reach."""
    update_seconds: int = 0
    """Real time for which the clock was held, because the rules changed or the save was mended."""
    game_has_grown: bool = False
    """The run was stored by the first release, which had no omens, relics or ending."""
    restored: bool = False
    """The host has put the run and the profile back as a backup had them."""
    bell_offered: bool = False
    bell_answered: bool = False
    """`Turn.bell` says by whom."""
    broken: list[str] = field(default_factory=list)
    """Sections of the save that were damaged and reset. The original is set aside."""
    undelivered: list[str] = field(default_factory=list)
    """The kinds of notice that could not be sent by DM."""
    won_a_season: bool = False
    returns: Summary | None = None
    """Only in storage. A screen reads `Turn.summary`."""

    def add(self, other: "News") -> None:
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


NOTHING = News()
_STORED = Format(News, summaries_at=("returns",))


def add_unread(user_id: int, news: News, key: str) -> Statement:
    return players.add_unread(user_id, key, _STORED.dump(news, sparse=True).decode())


def read_news(stored: str) -> News:
    """It only tells of what the save already holds, so damage to it is not worth a report."""
    return load(_STORED, stored.encode(), load_content(), News)[0]
