"""The devoted scripted player, who visits six times a day and thinks about every choice.

It presses Work like anyone else, and sees no hidden tile. Each field controls one habit, so
comparing two players that differ in one field measures what that habit is worth.
"""

from dataclasses import dataclass

from balance.playthrough import REAL_DAY, Player, Playthrough
from balance.strategies import chores, feats, gambles, heirs, omens, refuge, relics, tales
from game.lifecycle import handing_on
from game.state.siege import Reward
from game.units import HOUR

VISIT_HOURS = (0, 3, 6, 9, 12, 16)  # hours into each real day


@dataclass(frozen=True, kw_only=True)
class Devoted(Player):
    visit_hours: tuple[int, ...] = VISIT_HOURS
    chambers: int = 3  # how many it enters on each expedition into the cave Black Hollow
    rituals: int = 2  # the most that it performs
    uses_feat: bool = True  # uses the special action of its character class
    omen_reward: Reward = Reward.TIME  # what it answers every omen for
    keeps_worst_relics: bool = False  # picks the worst of each offer of permanent modifiers
    relic_set: tuple[str, ...] = ()  # if given, each room yields the next of these, offered or not
    evacuation_day: int | None = None  # when it starts to save the villagers; None waits for danger

    def next_visit(self, play: Playthrough) -> int:
        return self.visit_after(play.now)

    def visit_after(self, now: int) -> int:
        """Return the next of `visit_hours` after `now`, in real seconds since the start."""
        day, second = divmod(now, REAL_DAY)
        hours = (*self.visit_hours, 24 + self.visit_hours[0])
        return day * REAL_DAY + next(hour * HOUR for hour in hours if hour * HOUR > second)

    def visit(self, play: Playthrough) -> None:
        self._choose_and_work(play)
        # Retire only after spending the stores, since the heir loses a share of them.
        if self.wants_to_retire(play):
            heirs.retire(play)
            self._choose_and_work(play)
        if gambles.explore(play, self.chambers) and not play.game.run.is_dead:
            self._choose_and_work(play)

    def wants_to_retire(self, play: Playthrough) -> bool:
        return handing_on.is_due(play.game)

    def do_chores(self, play: Playthrough) -> None:
        chores.press_first(play)

    def _choose_and_work(self, play: Playthrough) -> None:
        for_souls = self.evacuation_day is not None
        feats.choose_perks(play)
        if self.relic_set:
            relics.keep_set(play, self.relic_set)
        relics.keep_by_value(play, worst=self.keeps_worst_relics, for_souls=for_souls)
        if self.evacuation_day is None:
            refuge.evacuate_when_losing(play)
        else:
            refuge.evacuate_on_day(play, self.evacuation_day)
        gambles.hold_ritual(play, self.rituals)
        tales.answer_best(play)
        omens.answer(play, self.omen_reward)
        if self.uses_feat:
            feats.use_feat(play)
        else:
            feats.forgo_feat(play)
        self.do_chores(play)
