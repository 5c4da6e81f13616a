"""Measures what an absence gained and lost, independently of the summary that the game keeps.

It patches each phase of the simulator to count the stores, the wall and the village before and
after, and files the difference under that phase's heading. Compiled rules ignore the patches.
"""

from collections import Counter, defaultdict

from game.systems.effects import deals
from game.systems.mine import mining, picks
from game.systems.people import souls, village
from game.systems.refuge import door
from game.systems.siege import maw
from game.systems.stores import survival
from game.systems.stores.accounting import GATE, WALL
from game.systems.works import crafts, machines
from game.units import HP
from tests.support.screen_amounts import displayed_holdings

# For each phase, the heading for amounts that rise during it, and for those that fall.
_ELSEWHERE = ("Gained", "Used")
_PHASES = {
    (mining, "work"): ("Dug", "Used"),
    (crafts, "advance"): ("Made", "Used"),
    (machines, "run_machines"): ("Made", "Used"),
    (survival, "add_well_water"): ("Made", "Used"),
    (survival, "spill"): ("Gained", "Lost"),
    (maw, "advance"): ("Gained", "Lost"),
    (village, "apply_verdict"): ("Gained", "Lost"),
    (souls, "die"): ("Gained", "Died"),
    (door, "at_dawn"): ("Gained", "Went down to the refuge"),
}


class PhaseRecorder:
    def __init__(self, monkeypatch):
        self._game, self._headings, self._is_seized = None, [_ELSEWHERE], lambda goods: False
        for (module, name), headings in _PHASES.items():
            monkeypatch.setattr(module, name, self._watched(getattr(module, name), headings))
        add, take, carry_out = picks.add, deals.goods.take, deals._carry_out
        lose = self._watched(take, ("Gained", "Lost"))

        def add_picks(game, key, count):
            if game is self._game:
                self._account["Made"][key] += count
            add(game, key, count)

        def carry_out_deal(game, terms):
            self._is_seized = lambda goods: goods is terms.takes
            carry_out(game, terms)

        monkeypatch.setattr(picks, "add", add_picks)
        monkeypatch.setattr(deals, "_carry_out", carry_out_deal)
        monkeypatch.setattr(
            deals.goods,
            "take",
            lambda game, goods: (lose if self._is_seized(goods) else take)(game, goods),
        )

    def watch(self, game, absence):
        """Call `absence`, and return the amounts under each heading. Some are fractions."""
        self._game, self._account, self._held = game, defaultdict(Counter), _count(game)
        absence()
        self._record_changes()
        self._game = None
        return self._account

    def _watched(self, phase, headings):
        def watched(game, *arguments, **options):
            if game is not self._game:
                return phase(game, *arguments, **options)
            self._record_changes()
            self._headings.append(headings)
            result = phase(game, *arguments, **options)
            self._record_changes()
            self._headings.pop()
            return result

        return watched

    def _record_changes(self):
        before, self._held = self._held, _count(self._game)
        rise, fall = self._headings[-1]
        for good in {*before, *self._held}:
            change = self._held[good] - before[good]
            if good == GATE and fall != "Lost":
                continue  # A gate repairs itself, and comes and goes with its wall.
            if change < 0:
                self._account[fall][good] -= change
            elif change:
                self._account["Made" if good == WALL else rise][good] += change


def _count(game):
    amounts = displayed_holdings(game)
    amounts[GATE] = sum(front.gate_hp for front in game.save.maw.fronts) / HP
    return amounts
