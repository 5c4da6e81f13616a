"""The casual player: two visits a day, and only what the panel suggests."""

from dataclasses import dataclass
from functools import partial

from game.balance import antiquary, exodus, hearsay, succession
from game.balance.playthrough import IDLE_VISITS, REAL_DAY, Player, Playthrough
from game.draws import between
from game.idle import moves
from game.idle.suggestions import suggest
from game.units import HOUR

ACTIONS = 6
WORRY_SECONDS = 36 * HOUR
ABSENCE = 60 * HOUR
ABSENCE_DAYS = (12, 30)


@dataclass(frozen=True, kw_only=True)
class Casual(Player):
    """Presses "to last" while the forecast shows less than a day and a half, else "to grow"."""

    def visit(self, play: Playthrough) -> None:
        self.press(play, WORRY_SECONDS)

    def press(self, play: Playthrough, worry_seconds: int) -> None:
        hearsay.answer_first(play)
        antiquary.keep_first(play)
        play.manager.look()
        exodus.as_urged(play)
        succession.when_told(play)
        save = play.game.save
        for presses in range(ACTIONS):
            to_last, to_grow = suggest(play.game)
            death_at = save.forecast.death_at
            worried = death_at is not None and death_at < save.clock.seconds + worry_seconds
            chosen = (to_last or to_grow) if worried else (to_grow or to_last)
            if chosen is None:
                play.notes[IDLE_VISITS] += not presses
                return
            play.manager.act(partial(moves.make, move=chosen.move))
            play.followed.append(chosen)

    def next_visit(self, play: Playthrough) -> int:
        """Every twelve hours, give or take two."""
        half = REAL_DAY // 2
        number = (play.now + half // 2) // half + 1
        return number * half + between(play.seed, f"visit:{number}", -2 * HOUR, 2 * HOUR)


@dataclass(frozen=True, kw_only=True)
class Weekender(Casual):
    """Leaves once for 60 hours, having pressed "to last" first for that one visit."""

    def visit(self, play: Playthrough) -> None:
        first, last = ABSENCE_DAYS
        # Visits are up to three days apart, so the one that leaves is never past the last day.
        if play.game.run.days_survived < between(play.seed, "absence", first, last - 2):
            super().visit(play)
        elif not play.notes["back_at"]:
            play.notes["back_at"] = play.now + ABSENCE
            self.press(play, ABSENCE + WORRY_SECONDS)

    def next_visit(self, play: Playthrough) -> int:
        return play.notes["back_at"] or super().next_visit(play)

    def has_seen_enough(self, play: Playthrough) -> bool:
        return 0 < play.notes["back_at"] <= play.now


@dataclass(frozen=True, kw_only=True)
class Absent(Player):
    """Picks a calling and never returns."""

    def visit(self, play: Playthrough) -> None:
        pass

    def next_visit(self, play: Playthrough) -> int:
        return play.now + REAL_DAY

    def has_seen_enough(self, play: Playthrough) -> bool:
        return play.game.run.is_dead
