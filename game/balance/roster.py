"""Who plays, and on how many of the seeds."""

from dataclasses import dataclass

from game.balance.casual import Absent, Casual, Weekender
from game.balance.devoted import VISIT_HOURS, Devoted
from game.balance.exodus import PLANNED_DAY
from game.balance.exploits import Pauser, Punctual, Restless, Trader, Wastrel
from game.balance.playthrough import Player
from game.balance.schemers import Dodger, Hasty, Hoarder, Martyr, Parker, Picky, Surger
from game.content import Content
from game.units import ceil_div

ABSENT, HASTY, CASUAL, WEEKENDER = "absent", "absent, no tutorial", "casual", "weekender"
DEVOTED, RESTLESS, WASTREL = "devoted", "every 5 minutes", "wastrel"
HOMEBODY = "With no Hollow, scout or tales"
LIFELONG = "never hands on"
HEEDLESS = "ignores omens"
PERVERSE, PERVERSE_SAVIOUR = "keeps the worst relics", "keeps the worst relics for souls"
SAVIOUR, VETERAN = "plays for souls", "casual, second line"
OLD_HAND, SKIPPER = "devoted, second line", "Skips time in Black Hollow"
TWICE, UNTIMED = "two visits a day", "visits an hour later"
TIMED = {"Times visits for just before dawn": -60, "Times visits for just after dawn": 60}
MISTIMED = {"20 days early": -20, "20 days late": 20}
TINY, SHALLOW = "Keeps the village tiny", "Never digs below the Stonebed"

OPENERS = ("forge", "astrolabe")
"""Buildings whose worth is in what they let the player do, so whole lines are played without."""

_TWO_VISITS = (0, 12)
_OFF_THE_DAWN = tuple(hour + 1 for hour in VISIT_HOURS)


@dataclass(frozen=True, slots=True)
class Entry:
    player: Player
    one_in: int = 1  # a tenth of the seeds is 10

    def seeds(self, seeds: range) -> range:
        return seeds[: ceil_div(len(seeds), self.one_in)]


def roster(content: Content) -> dict[str, Entry]:
    return {
        ABSENT: Entry(Absent()),
        HASTY: Entry(Absent(skips_tutorial=True)),
        CASUAL: Entry(Casual()),
        WEEKENDER: Entry(Weekender()),
        WASTREL: Entry(Wastrel()),
        DEVOTED: Entry(Devoted()),
        HOMEBODY: Entry(Devoted(has_dealings=False), 5),
        HEEDLESS: Entry(Devoted(heeds_omens=False), 2),
        PERVERSE: Entry(Devoted(keeps_worst_relics=True), 2),
        PERVERSE_SAVIOUR: Entry(Devoted(keeps_worst_relics=True, goes_down_on=PLANNED_DAY), 4),
        RESTLESS: Entry(Restless(), 20),
        TWICE: Entry(Devoted(visit_hours=_TWO_VISITS), 2),
        UNTIMED: Entry(Devoted(visit_hours=_OFF_THE_DAWN), 4),
        **{
            name: Entry(Punctual(visit_hours=_OFF_THE_DAWN, after_dawn=seconds), 4)
            for name, seconds in TIMED.items()
        },
        **{key: Entry(Devoted(shuns=frozenset({key})), 5) for key in OPENERS},
        LIFELONG: Entry(Devoted(hands_on=False), 2),
        SAVIOUR: Entry(Devoted(goes_down_on=PLANNED_DAY), 2),
        **{k: Entry(Devoted(goes_down_on=PLANNED_DAY + days), 2) for k, days in MISTIMED.items()},
        VETERAN: Entry(Casual(is_veteran=True), 5),
        OLD_HAND: Entry(Devoted(is_veteran=True), 5),
        **schemers(),
        **{key: Entry(Devoted(calling=key), 4) for key in content.callings},
        **{
            key: Entry(Devoted(calling=feat.calling, uses_feat=False), 4)
            for key, feat in content.feats.items()
        },
        **{key: Entry(Devoted(challenges=(key,)), 5) for key in content.challenges},
        **breakers(content),
    }


def appraisers(content: Content) -> list[Entry]:
    """The lines in which buildings and wall materials are put on trial."""
    devoted = [Entry(Devoted(calling=key), 50) for key in content.callings]
    return [*devoted, Entry(Casual(), 10)]


def schemers() -> dict[str, Entry]:
    players = {
        **{f"Dies on purpose from day {day}": Martyr(from_day=day) for day in (10, 70, 120)},
        "Dies on purpose twice from day 30": Martyr(from_day=30, deaths=2),
        "Parks blocks in craft orders and dies, from day 120": Parker(from_day=120),
        "Dies by a surge just before dawn": Surger(),
        "Hoards blocks until they are needed": Hoarder(),
        "Hands on in haste": Hasty(),
        "Hands on to dodge a death": Dodger(),
        "Hands on for better traits": Picky(),
    }
    return {name: Entry(player, 5) for name, player in players.items()}


def antiquaries() -> list[Entry]:
    """The lines in which every relic on offer is tried. Each forks ten times, so visits are few."""
    return [
        Entry(Devoted(visit_hours=_TWO_VISITS), 2),
        Entry(Devoted(visit_hours=_TWO_VISITS, goes_down_on=PLANNED_DAY), 4),
    ]


def breakers(content: Content) -> dict[str, Entry]:
    walls = frozenset(key for key, material in content.materials.items() if material.wall_hp)
    deep_picks = frozenset(key for key, pick in content.picks.items() if pick.tier > 1)
    players = {
        "Walls of stone only": Devoted(shuns=walls - {"stone"}),
        SHALLOW: Devoted(shuns=deep_picks),
        TINY: Devoted(shuns=frozenset({"shelter", "moot_hall"})),
        "Trades and crafts in loops": Trader(),
        SKIPPER: Devoted(chambers=content.rules.hollow.chambers),
        "Pauses every night": Pauser(),
    }
    return {name: Entry(player, 5) for name, player in players.items()}
