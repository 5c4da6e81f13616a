"""Every scripted player of `mawbound balance` by name, and the share of the seeds that each plays.

Most are the devoted player with one habit changed. "For souls" means playing to save the most
villagers, and to "hand on" is to retire in favour of an heir. A veteran is measured on its second
game ("line"), with what it unlocked in the first. Some names are printed in the report.
"""

from dataclasses import dataclass, replace

from balance import exploits
from balance.casual import Absent, Casual, Weekender
from balance.devoted import VISIT_HOURS, Devoted
from balance.playthrough import Player
from balance.strategies.refuge import PLANNED_DAY
from game.content import Content
from game.units import ceil_div

ABSENT, ABSENT_NO_TUTORIAL = "absent", "absent, no tutorial"
CASUAL, WEEKENDER = "casual", "weekender"
DEVOTED, CONSTANT_VISITOR, SELF_RUINER = "devoted", "every 5 minutes", "wastrel"
NO_SIDE_ACTIVITIES = "With no Hollow, scout or tales"
NEVER_RETIRES = "never hands on"
IGNORES_OMENS = "ignores omens"
WORST_RELICS, WORST_RELICS_FOR_SOULS = "keeps the worst relics", "keeps the worst relics for souls"
FOR_SOULS, CASUAL_VETERAN = "plays for souls", "casual, second line"
DEVOTED_VETERAN, HOLLOW_SKIPPER = "devoted, second line", "Skips time in Black Hollow"
TWO_VISITS, HOUR_LATER = "two visits a day", "visits an hour later"
# The players who time their visits, each with its offset from dawn (a new game day), in seconds.
DAWN_OFFSETS = {"Times visits for just before dawn": -60, "Times visits for just after dawn": 60}
EVACUATION_DAYS = {"20 days early": PLANNED_DAY - 20, "20 days late": PLANNED_DAY + 20}
TINY, SHALLOW = "Keeps the village tiny", "Never digs below the Stonebed"

UNLOCKING_BUILDINGS = ("forge", "astrolabe")
"""Buildings that only unlock other things. Each is valued by playing whole games without it."""

_TWO_VISIT_HOURS = (0, 12)
_HOURS_LATER = tuple(hour + 1 for hour in VISIT_HOURS)  # so that no visit is exactly at a dawn


@dataclass(frozen=True, slots=True)
class Entry:
    player: Player
    one_in: int = 1  # to save time, it plays only the first 1/`one_in` of the seeds, rounded up

    def seeds(self, seeds: range) -> range:
        return seeds[: ceil_div(len(seeds), self.one_in)]


def roster(content: Content) -> dict[str, Entry]:
    for_souls = Devoted(evacuation_day=PLANNED_DAY)
    return {
        ABSENT: Entry(Absent()),
        ABSENT_NO_TUTORIAL: Entry(Absent(skips_tutorial=True)),
        CASUAL: Entry(Casual()),
        WEEKENDER: Entry(Weekender()),
        SELF_RUINER: Entry(exploits.SelfRuiner()),
        DEVOTED: Entry(Devoted()),
        NO_SIDE_ACTIVITIES: Entry(Devoted(uses_side_activities=False), 5),
        IGNORES_OMENS: Entry(Devoted(answers_omens=False), 2),
        WORST_RELICS: Entry(Devoted(keeps_worst_relics=True), 2),
        WORST_RELICS_FOR_SOULS: Entry(replace(for_souls, keeps_worst_relics=True), 4),
        CONSTANT_VISITOR: Entry(exploits.ConstantVisitor(), 20),
        TWO_VISITS: Entry(Devoted(visit_hours=_TWO_VISIT_HOURS), 2),
        HOUR_LATER: Entry(Devoted(visit_hours=_HOURS_LATER), 4),
        **{
            name: Entry(exploits.DawnVisitor(visit_hours=_HOURS_LATER, seconds_after_dawn=after), 4)
            for name, after in DAWN_OFFSETS.items()
        },
        **{key: Entry(Devoted(avoids=frozenset({key})), 5) for key in UNLOCKING_BUILDINGS},
        NEVER_RETIRES: Entry(Devoted(retires=False), 2),
        FOR_SOULS: Entry(for_souls, 2),
        **{name: Entry(Devoted(evacuation_day=day), 2) for name, day in EVACUATION_DAYS.items()},
        CASUAL_VETERAN: Entry(Casual(is_veteran=True), 5),
        DEVOTED_VETERAN: Entry(Devoted(is_veteran=True), 5),
        **{name: Entry(player, 5) for name, player in exploits.DEATH_EXPLOITERS.items()},
        **{key: Entry(Devoted(calling=key), 4) for key in content.callings},
        **{
            key: Entry(Devoted(calling=feat.calling, uses_feat=False), 4)
            for key, feat in content.feats.items()
        },
        **{key: Entry(Devoted(challenges=(key,)), 5) for key in content.challenges},
        **shortcut_takers(content),
    }


def building_value_entries(content: Content) -> list[Entry]:
    """Return the players in whose games buildings and wall materials are valued."""
    devoted = [Entry(Devoted(calling=key), 50) for key in content.callings]
    return [*devoted, Entry(Casual(), 10)]


def relic_comparison_entries() -> list[Entry]:
    """Return the players whose games are replayed with every relic. Few visits make that fast."""
    return [
        Entry(Devoted(visit_hours=_TWO_VISIT_HOURS), 2),
        Entry(Devoted(visit_hours=_TWO_VISIT_HOURS, evacuation_day=PLANNED_DAY), 4),
    ]


def shortcut_takers(content: Content) -> dict[str, Entry]:
    """Return the players who skip or abuse a part of the game, and must not gain by that."""
    walls = frozenset(key for key, material in content.materials.items() if material.wall_hp)
    deep_picks = frozenset(key for key, pick in content.picks.items() if pick.tier > 1)
    players = {
        "Walls of stone only": Devoted(avoids=walls - {"stone"}),
        SHALLOW: Devoted(avoids=deep_picks),
        TINY: Devoted(avoids=frozenset({"shelter", "moot_hall"})),
        "Trades and crafts in loops": exploits.Trader(),
        HOLLOW_SKIPPER: Devoted(chambers=content.rules.hollow.chambers),
        "Pauses every night": exploits.Pauser(),
    }
    return {name: Entry(player, 5) for name, player in players.items()}
