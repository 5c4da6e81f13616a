"""Scripted players who try to profit from dying, or from retiring in favour of an heir.

Each is the devoted player with one habit changed. The balance targets check that none gains.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from game.balance import succession
from game.balance.devoted import Devoted
from game.balance.playthrough import Playthrough
from game.idle.suggestions.errands import Errands
from game.lifecycle import handing_on
from game.refusals import Refusal
from game.systems.digger import gathering, hands
from game.systems.siege import walls
from game.systems.stores import inventory
from game.systems.works import crafts
from game.units import DAY

_JUST_BEFORE_DAWN = DAY - 600


def _dies_within(play: Playthrough, seconds: int) -> bool:
    play.manager.renew_forecast()
    death_at = play.game.save.forecast.death_at
    return death_at is not None and death_at < play.game.save.clock.seconds + seconds


def _stop_automatic_walling(play: Playthrough) -> None:
    if play.game.save.standing_orders.unlocked:
        play.do(partial(walls.set_standing_orders, materials=[]))


@dataclass(frozen=True, kw_only=True)
class DiesOnPurpose(Devoted):
    """From `from_day`, keeps all wall blocks for the heir and lets the monster break in."""

    from_day: int
    deaths: int = 1

    def defend(self, play: Playthrough, errands: Errands) -> None:
        game = play.game
        if game.run.days_survived < self.from_day or game.save.maw.breaches >= self.deaths:
            super().defend(play, errands)
        else:
            self.wait_for_death(play)

    def wait_for_death(self, play: Playthrough) -> None:
        _stop_automatic_walling(play)


@dataclass(frozen=True, kw_only=True)
class HidesBlocksAndDies(DiesOnPurpose):
    """Also hides its blocks in craft orders just before dying, to keep them from being lost."""

    def wait_for_death(self, play: Playthrough) -> None:
        game = play.game
        _stop_automatic_walling(play)
        if not _dies_within(play, 2 * DAY):
            return
        for key, recipe in reversed(game.content.recipes.items()):
            if any(game.content.materials[good].wall_hp for good in recipe.cost):
                batches = inventory.affordable(game, recipe.cost, crafts.batches_of_room(game, key))
                with suppress(Refusal):
                    play.do(partial(crafts.craft, name=key, amount=batches * recipe.amount))


@dataclass(frozen=True, kw_only=True)
class DiesBySurge(Devoted):
    """Near death, does all its work just before dawn, so that the noise provokes a fatal attack."""

    def visit(self, play: Playthrough) -> None:
        game = play.game
        if not play.notes["surging"] or not _dies_within(play, DAY):
            super().visit(play)
        elif game.save.clock.day_seconds >= _JUST_BEFORE_DAWN:
            with suppress(Refusal):
                play.do(partial(gathering.gather, what="wood", shifts=hands.shifts(game)))
        play.notes["surging"] = not game.run.is_dead and _dies_within(play, DAY)

    def next_visit(self, play: Playthrough) -> int:
        usual = super().next_visit(play)
        wait = (_JUST_BEFORE_DAWN - play.game.save.clock.day_seconds) % DAY or DAY
        return min(usual, play.now + wait) if play.notes["surging"] else usual


@dataclass(frozen=True, kw_only=True)
class Hoarder(Devoted):
    """Keeps blocks in store until the wall needs them, to raise them with a later bonus."""

    def defend(self, play: Playthrough, errands: Errands) -> None:
        if _dies_within(play, 3 * DAY):
            super().defend(play, errands)
        else:
            _stop_automatic_walling(play)


@dataclass(frozen=True, kw_only=True)
class RetiresEarly(Devoted):
    """Retires as soon as that is allowed."""

    def wants_to_retire(self, play: Playthrough) -> bool:
        return handing_on.is_open(play.game)


@dataclass(frozen=True, kw_only=True)
class RetiresToDodge(Devoted):
    """Also retires to escape a coming death, since an heir starts fully fed."""

    def wants_to_retire(self, play: Playthrough) -> bool:
        is_dodging = handing_on.is_open(play.game) and _dies_within(play, DAY)
        return is_dodging or super().wants_to_retire(play)


@dataclass(frozen=True, kw_only=True)
class RetiresForTraits(Devoted):
    """Also retires whenever an heir has better traits than the present character."""

    def wants_to_retire(self, play: Playthrough) -> bool:
        game = play.game
        best = max(succession.heir_scores(game))
        is_better = handing_on.is_open(game) and best > succession.trait_score(game.run.traits)
        return is_better or super().wants_to_retire(play)
