"""Scripted players who put in little effort: they only press the first button of /status.

That button is any choice that waits, and then Work, which does all the chores. Close to a death
it is Brace, if that lasts longer.
"""

from balance.playthrough import (
    CHOICE_PRESSES,
    CHORE_PRESSES,
    REAL_CHOICES,
    REAL_DAY,
    Player,
    Playthrough,
)
from balance.strategies import chores, feats, heirs, omens, refuge, relics, tales
from game import routine
from game.seeded_random import between
from game.systems.omens import answers
from game.units import HOUR

ABSENCE_SECONDS = 60 * HOUR  # the length of the weekender's one long absence
ABSENCE_START_DAYS = (12, 30)  # the earliest and latest game day on which that absence begins


class Casual(Player):
    """Visits twice a day, and presses the first button until it is Refresh."""

    def visit(self, play: Playthrough) -> None:
        self.choose(play)
        while chores.press_first(play):
            play.notes[CHORE_PRESSES] += 1
            self.choose(play)

    def choose(self, play: Playthrough) -> None:
        """Take the first answer to every choice that waits."""
        has_two_answers = len(answers.choices(play.game)) > 1
        perk, omen = feats.choose_first_perks(play), omens.answer(play)
        tale, relic = tales.answer_first(play), relics.keep_first(play)
        hall, heir = refuge.follow_advice(play), heirs.retire_if_due(play)
        play.notes[CHOICE_PRESSES] += perk + omen + tale + relic + hall + heir
        # Cutting the next hall, or taking an omen's only answer, needs no thought.
        play.notes[REAL_CHOICES] += bool(
            perk or tale or relic or heir or (omen and has_two_answers)
        )

    def next_visit(self, play: Playthrough) -> int:
        """Return the next multiple of twelve hours since the start, give or take two hours."""
        interval = REAL_DAY // 2
        number = (play.now + interval // 2) // interval + 1
        return number * interval + between(play.seed, f"visit:{number}", -2 * HOUR, 2 * HOUR)


class Weekender(Casual):
    """A casual player who once leaves for 60 hours, and presses Brace first if it is offered."""

    def visit(self, play: Playthrough) -> None:
        first, last = ABSENCE_START_DAYS
        # Visits are up to three game days apart, so `- 2` makes the absence begin by day `last`.
        if play.game.run.days_survived < between(play.seed, "absence", first, last - 2):
            super().visit(play)
        elif not play.notes["back_at"]:
            play.notes["back_at"] = play.now + ABSENCE_SECONDS
            self.choose(play)
            if not chores.is_brace_offered(play):
                play.manager.act(routine.work)
            if chores.is_brace_offered(play):
                play.manager.act(routine.brace)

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
