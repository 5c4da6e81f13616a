"""Scripted players who put in little effort: they only press what the /status screen suggests.

That screen suggests one move "to last" (to delay death) and one "to grow".
"""

from functools import partial

from balance.playthrough import IDLE_VISITS, REAL_DAY, Player, Playthrough
from balance.strategies import heirs, refuge, relics, tales
from game.idle import moves
from game.idle.suggestions import suggest
from game.seeded_random import between
from game.units import HOUR

MAX_PRESSES = 6  # suggestions followed in one visit
WORRY_SECONDS = 36 * HOUR  # With a death forecast this close, the player prefers "to last".
ABSENCE_SECONDS = 60 * HOUR  # the length of the weekender's one long absence
ABSENCE_START_DAYS = (12, 30)  # the earliest and latest game day on which that absence begins


class Casual(Player):
    """Visits twice a day. Presses "to last" if death is under 36 hours away, else "to grow"."""

    def visit(self, play: Playthrough) -> None:
        self.follow_suggestions(play, WORRY_SECONDS)

    def follow_suggestions(self, play: Playthrough, worry_seconds: int) -> None:
        """Settle the waiting choices in the simplest way, then press up to `MAX_PRESSES` times."""
        tales.answer_first(play)
        relics.keep_first(play)
        play.manager.renew_stale_forecast()
        refuge.follow_advice(play)
        heirs.retire_if_due(play)
        save = play.game.save
        for presses in range(MAX_PRESSES):
            to_last, to_grow = suggest(play.game)
            death_at = save.forecast.death_at
            worried = death_at is not None and death_at < save.clock.seconds + worry_seconds
            chosen = (to_last or to_grow) if worried else (to_grow or to_last)
            if chosen is None:
                play.notes[IDLE_VISITS] += presses == 0
                return
            play.manager.act(partial(moves.make, move=chosen.move))
            play.followed.append(chosen)

    def next_visit(self, play: Playthrough) -> int:
        """Return the next multiple of twelve hours since the start, give or take two hours."""
        interval = REAL_DAY // 2
        number = (play.now + interval // 2) // interval + 1
        return number * interval + between(play.seed, f"visit:{number}", -2 * HOUR, 2 * HOUR)


class Weekender(Casual):
    """A casual player who once prepares for 60 h away, leaves, and is measured on return."""

    def visit(self, play: Playthrough) -> None:
        first, last = ABSENCE_START_DAYS
        # Visits are up to three game days apart, so `- 2` makes the absence begin by day `last`.
        if play.game.run.days_survived < between(play.seed, "absence", first, last - 2):
            super().visit(play)
        elif not play.notes["back_at"]:
            play.notes["back_at"] = play.now + ABSENCE_SECONDS
            self.follow_suggestions(play, ABSENCE_SECONDS + WORRY_SECONDS)

    def next_visit(self, play: Playthrough) -> int:
        return play.notes["back_at"] or super().next_visit(play)

    def should_stop(self, play: Playthrough) -> bool:
        return 0 < play.notes["back_at"] <= play.now


class Absent(Player):
    """Starts a game and never returns."""

    def visit(self, play: Playthrough) -> None:
        pass

    def next_visit(self, play: Playthrough) -> int:
        return play.now + REAL_DAY

    def should_stop(self, play: Playthrough) -> bool:
        return play.game.run.is_dead
