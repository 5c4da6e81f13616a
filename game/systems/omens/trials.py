"""An omen (a timed event) sets a trial of tasks (answers). Marks, its grade, weaken the monster."""

from bisect import bisect_right
from dataclasses import dataclass, replace

from game.content import table_index
from game.content.omens import OmenAnswer
from game.core import Game
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.state.siege import MetOmen, OmenWork, Trial
from game.systems.effects import deals
from game.systems.effects.deals import Terms
from game.systems.omens import schedule
from game.systems.siege import maw
from game.systems.stores import goods
from game.units import WHOLE, multiply_goods


@dataclass(frozen=True, slots=True)
class Progress:
    way: OmenWork
    answer: OmenAnswer
    done: int
    aim: int


def at_dawn(game: Game) -> None:
    omens, day, days = game.save.omens, game.run.days_survived, game.rules.omens.days
    if (trial := omens.trial) and day >= trial.day:
        if day == trial.day:
            game.emit(EventKind.OMEN_BEGAN, trial.id)
        elif day >= trial.day + days:
            _judge(game, trial)
        elif game.content.omens[trial.id].last_day is None:
            return
        game.refresh_modifiers()
    begins = day + schedule.lead_days(game)
    if omens.trial is None and (key := schedule.omen_on(game, begins)):
        omens.trial = Trial(key, begins)


def _judge(game: Game, trial: Trial) -> None:
    percent = score(game, trial)
    earned = marks(game, percent)
    game.save.omens.met.append(MetOmen(trial.id, trial.day, percent, earned))
    game.save.omens.trial = None
    maw.reduce_bite(game, earned * game.rules.omens.mark_holds_back)
    game.emit(EventKind.TRIAL_JUDGED, trial.id, percent)


def aim(game: Game, answer: OmenAnswer, day: int) -> int:
    """Return a task's target. It depends on the day alone, so a player cannot lower it."""
    rules, (early, late) = game.rules.omens, answer.aim
    span = rules.late_day - rules.first_day
    return early + (late - early) * min(max(0, day - rules.first_day), span) // span


def progress(game: Game, trial: Trial) -> list[Progress]:
    def done(way: OmenWork, answer: OmenAnswer) -> int:
        if way is OmenWork.KEPT:
            return sum(
                goods.in_stock(game, good)
                for good in table_index.ids_counted(game.content, way, answer)
            )
        return trial.done.get(way, 0)

    return [
        Progress(way, answer, done(way, answer), aim(game, answer, trial.day))
        for way, answer in game.content.omens[trial.id].answers.items()
    ]


def score(game: Game, trial: Trial) -> int:
    """Return the tasks' mean percent. An aim met is 100, and each doubling adds `past_aim`."""
    shares = []
    for part in progress(game, trial):
        share, reached = min(part.done, part.aim) * WHOLE // part.aim, part.aim
        while part.done > reached:
            share += min(part.done - reached, reached) * game.rules.omens.past_aim // reached
            reached *= 2
        shares.append(share)
    return sum(shares) * 100 // (WHOLE * len(shares))


def marks(game: Game, percent: int) -> int:
    return bisect_right(game.rules.omens.marks, percent)


def has_begun(game: Game, trial: Trial) -> bool:
    return game.run.days_survived >= trial.day


def is_lifted(game: Game, trial: Trial) -> bool:
    return game.content.omens[trial.id].is_lifted_by(trial)


def offering(game: Game, trial: Trial) -> Terms | None:
    """Return the omen's offering, if it can still be made. The nth costs n times the first.

    The base price stops rising on `late_day`, since by then a mine has stopped growing.
    """
    answer = game.content.omens[trial.id].answers.get(OmenWork.OFFERED)
    nth = trial.done.get(OmenWork.OFFERED, 0) + 1
    if not (answer and answer.deal) or is_lifted(game, trial):
        return None
    if answer.deal.shifts * nth > game.rules.shifts.max_saved:
        return None
    deal = replace(answer.deal, shifts=answer.deal.shifts * nth)
    first = deals.terms(game, deal, day=min(trial.day, game.rules.omens.late_day))
    return replace(first, costs=multiply_goods(first.costs, nth))


def open_offering(game: Game) -> Terms | None:
    """Return the offering that could be made now, ignoring whether it is affordable."""
    trial = game.save.omens.trial
    if not (trial and (offered := offering(game, trial))):
        return None
    waits = game.content.omens[trial.id].answers[OmenWork.OFFERED].waits
    return None if waits and not has_begun(game, trial) else offered


def offer(game: Game, key: str) -> Terms:
    """Make the offering. `key` is the omen that the player was shown, which may have passed."""
    game.require_started()
    trial, offered = game.save.omens.trial, open_offering(game)
    if not (trial and offered) or trial.id != key:
        raise Refusal(Reason.NO_OFFERING)
    deals.make(game, offered, "offering")
    trial.done[OmenWork.OFFERED] = trial.done.get(OmenWork.OFFERED, 0) + 1
    game.refresh_modifiers()
    return offered
