"""Players who look for a profit in dying or handing on. Each is the devoted player, changed."""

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


def _falls_within(play: Playthrough, seconds: int) -> bool:
    play.manager.renew_forecast()
    death_at = play.game.save.forecast.death_at
    return death_at is not None and death_at < play.game.save.clock.seconds + seconds


def _withhold(play: Playthrough) -> None:
    if play.game.save.standing_orders.unlocked:
        play.do(partial(walls.set_standing_orders, materials=[]))


@dataclass(frozen=True, kw_only=True)
class Martyr(Devoted):
    """From a chosen day, hoards all blocks for the heir and lets the Maw in."""

    from_day: int
    deaths: int = 1

    def defend(self, play: Playthrough, errands: Errands) -> None:
        game = play.game
        if game.run.days_survived < self.from_day or game.save.maw.breaches >= self.deaths:
            super().defend(play, errands)
        else:
            self.wait_for_death(play)

    def wait_for_death(self, play: Playthrough) -> None:
        _withhold(play)


@dataclass(frozen=True, kw_only=True)
class Parker(Martyr):
    """Hides the hoard in craft orders as the end comes."""

    def wait_for_death(self, play: Playthrough) -> None:
        game = play.game
        _withhold(play)
        if not _falls_within(play, 2 * DAY):
            return
        for key, recipe in reversed(game.content.recipes.items()):
            if any(game.content.materials[good].wall_hp for good in recipe.cost):
                batches = inventory.affordable(game, recipe.cost, crafts.batches_of_room(game, key))
                with suppress(Refusal):
                    play.do(partial(crafts.craft, name=key, amount=batches * recipe.amount))


@dataclass(frozen=True, kw_only=True)
class Surger(Devoted):
    """With the end near, saves every shift to draw a surge just before dawn, and falls by it."""

    def visit(self, play: Playthrough) -> None:
        game = play.game
        if not play.notes["surging"] or not _falls_within(play, DAY):
            super().visit(play)
        elif game.save.clock.day_seconds >= _JUST_BEFORE_DAWN:
            with suppress(Refusal):
                play.do(partial(gathering.gather, what="wood", shifts=hands.shifts(game)))
        play.notes["surging"] = not game.run.is_dead and _falls_within(play, DAY)

    def next_visit(self, play: Playthrough) -> int:
        usual = super().next_visit(play)
        wait = (_JUST_BEFORE_DAWN - play.game.save.clock.day_seconds) % DAY or DAY
        return min(usual, play.now + wait) if play.notes["surging"] else usual


@dataclass(frozen=True, kw_only=True)
class Hoarder(Devoted):
    """Keeps blocks in store until the wall needs them, to raise them with a later bonus."""

    def defend(self, play: Playthrough, errands: Errands) -> None:
        if _falls_within(play, 3 * DAY):
            super().defend(play, errands)
        else:
            _withhold(play)


@dataclass(frozen=True, kw_only=True)
class Hasty(Devoted):
    """Hands on as soon as it is allowed."""

    def would_hand_on(self, play: Playthrough) -> bool:
        return handing_on.is_open(play.game)


@dataclass(frozen=True, kw_only=True)
class Dodger(Devoted):
    """Also hands on to get out of the way of a death, and for the heir's full meters."""

    def would_hand_on(self, play: Playthrough) -> bool:
        is_dodging = handing_on.is_open(play.game) and _falls_within(play, DAY)
        return is_dodging or super().would_hand_on(play)


@dataclass(frozen=True, kw_only=True)
class Picky(Devoted):
    """Also hands on whenever an heir with better traits than the digger's stands ready."""

    def would_hand_on(self, play: Playthrough) -> bool:
        game = play.game
        best = max(succession.worths(game))
        is_better = handing_on.is_open(game) and best > succession.worth(game.run.traits)
        return is_better or super().would_hand_on(play)
