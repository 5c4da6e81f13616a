"""Every scripted player of `mawbound balance` by name, and the share of the seeds that each plays.

Most are the devoted player with one habit changed. "For souls" means playing to save the most
villagers. A veteran is measured on its second game ("line"), with what it unlocked in the first.
Some names are printed in the report.
"""

from dataclasses import dataclass, replace

from balance import exploits
from balance.casual import Absent, Casual, Weekender
from balance.devoted import VISIT_HOURS, Devoted
from balance.playthrough import Player
from balance.strategies.refuge import PLANNED_DAY
from game.content import Content
from game.state.siege import Reward
from game.units import ceil_div

ABSENT, ABSENT_NO_TUTORIAL = "absent", "absent, no tutorial"
CASUAL, WEEKENDER = "casual", "weekender"
DEVOTED, CONSTANT_VISITOR, SELF_RUINER = "devoted", "every 5 minutes", "wastrel"
WORST_RELICS, WORST_RELICS_FOR_SOULS = "keeps the worst relics", "keeps the worst relics for souls"
FOR_SOULS, DEVOTED_VETERAN = "plays for souls", "devoted, second line"
OMENS_FOR_SOULS, NO_RITUAL = "answers omens for souls", "holds no ritual"
FOR_SOULS_BUT_TIME = "plays for souls, but answers omens for time"
HOLLOW_SKIPPER = "Skips time in Black Hollow"
TWO_VISITS, HOUR_LATER = "two visits a day", "visits an hour later"

# The players who time their visits, each with its offset from dawn (a new game day), in seconds.
DAWN_OFFSETS = {"Times visits for just before dawn": -60, "Times visits for just after dawn": 60}

# The relics that combine best, one for each room in order.
RELIC_SETS = {
    "free wall": ("moles_crown", "mud_pie", "winter_jar", "grafting_knife", "milk_tooth"),
    "free wall and time": ("music_box", "toll_bowl", "winter_jar", "pawn_ticket", "moles_crown"),
    "a small bite": ("weathercock", "pawn_ticket", "knotted_kerchief", "winter_jar", "toll_bowl"),
    "slow growth": ("iron_acorn", "short_straw", "winter_jar", "glaze_pot", "toll_bowl"),
    "wardstone": ("glaze_pot", "cookery_book", "hazel_fork", "empty_cradle", "eggshell"),
}

_TWO_VISIT_HOURS = (0, 12)
_HOURS_LATER = tuple(hour + 1 for hour in VISIT_HOURS)  # so that no visit is exactly at a dawn


@dataclass(frozen=True, slots=True)
class Entry:
    player: Player
    one_in: int = 1  # to save time, it plays only the first 1/`one_in` of the seeds, rounded up

    def seeds(self, seeds: range) -> range:
        return seeds[: ceil_div(len(seeds), self.one_in)]


def roster(content: Content) -> dict[str, Entry]:
    for_souls = Devoted(evacuation_day=PLANNED_DAY, omen_reward=Reward.SOULS)
    return {
        ABSENT: Entry(Absent()),
        ABSENT_NO_TUTORIAL: Entry(Absent(skips_tutorial=True)),
        CASUAL: Entry(Casual()),
        WEEKENDER: Entry(Weekender()),
        SELF_RUINER: Entry(exploits.SelfRuiner()),
        DEVOTED: Entry(Devoted()),
        FOR_SOULS: Entry(for_souls, 2),
        OMENS_FOR_SOULS: Entry(Devoted(omen_reward=Reward.SOULS)),
        FOR_SOULS_BUT_TIME: Entry(replace(for_souls, omen_reward=Reward.TIME), 2),
        NO_RITUAL: Entry(Devoted(rituals=0)),
        WORST_RELICS: Entry(Devoted(keeps_worst_relics=True), 2),
        WORST_RELICS_FOR_SOULS: Entry(replace(for_souls, keeps_worst_relics=True), 4),
        **{name: Entry(Devoted(relic_set=keys), 6) for name, keys in RELIC_SETS.items()},
        CONSTANT_VISITOR: Entry(exploits.ConstantVisitor(), 20),
        TWO_VISITS: Entry(Devoted(visit_hours=_TWO_VISIT_HOURS)),
        HOUR_LATER: Entry(Devoted(visit_hours=_HOURS_LATER), 3),
        **{
            name: Entry(exploits.DawnVisitor(visit_hours=_HOURS_LATER, seconds_after_dawn=after), 3)
            for name, after in DAWN_OFFSETS.items()
        },
        DEVOTED_VETERAN: Entry(Devoted(is_veteran=True), 5),
        HOLLOW_SKIPPER: Entry(Devoted(chambers=content.rules.hollow.chambers), 5),
        **{name: Entry(player, 5) for name, player in exploits.SCHEMERS.items()},
        **{key: Entry(Devoted(calling=key)) for key in content.callings},
        **{
            key: Entry(Devoted(calling=feat.calling, uses_feat=False), 2)
            for key, feat in content.feats.items()
        },
        **{key: Entry(Devoted(challenges=(key,)), 5) for key in content.challenges},
    }


def relic_comparison_entries() -> list[Entry]:
    """Return the players whose games are replayed with every relic. Few visits make that fast."""
    return [
        Entry(Devoted(visit_hours=_TWO_VISIT_HOURS), 2),
        Entry(Devoted(visit_hours=_TWO_VISIT_HOURS, evacuation_day=PLANNED_DAY), 4),
    ]
