"""Answering an omen (a few days of changed rules): the choice, the work and the reward.

Each omen has two answers. One sets back the growth of the Maw (the monster), and the other brings
souls (villagers). The player chooses one, and is paid for the share of it that is done as the omen
ends. Other systems report their work through `Game.record_omen_work`.
"""

from dataclasses import dataclass, replace

from game import active_effects
from game.content.effects import Switch
from game.content.omens import OmenAnswer
from game.core import Game
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.state.siege import CurrentOmen, MetOmen, Reward
from game.systems import scale
from game.systems.effects import deals
from game.systems.effects.deals import Terms
from game.systems.omens import schedule
from game.systems.siege import maw
from game.systems.stores import goods
from game.units import DAY, SOULS, WHOLE, multiply_goods, scaled

FULL_SCORE = 100  # The score, in percent, for meeting an aim. The reward stops growing there.


@dataclass(frozen=True, slots=True)
class Progress:
    """The chosen answer of the current omen, and how far the work on it has got."""

    omen_id: str
    reward: Reward
    answer: OmenAnswer
    done: int
    aim: int

    @property
    def left(self) -> int:
        return max(0, self.aim - self.done)


def at_dawn(game: Game) -> None:
    omens, day = game.save.omens, game.run.days_survived
    if (current := omens.current) and day >= current.day:
        if day == current.day:
            game.emit(EventKind.OMEN_BEGAN, current.id)
        elif day >= end_day(game, current):
            _end(game, current)
        elif game.content.omens[current.id].last_day is None:
            return
        game.refresh_modifiers()
    begins = day + schedule.lead_days(game)
    if omens.current is None and (key := schedule.omen_on(game, begins)):
        omens.current = CurrentOmen(key, begins)


def _end(game: Game, current: CurrentOmen) -> None:
    met = MetOmen(current.id, current.day, score(game))
    game.save.omens.met.append(met)
    game.save.omens.current = None
    game.emit(EventKind.OMEN_ENDED, met.id, met.score)
    if current.chosen is Reward.TIME:
        met.setback_seconds = setback_seconds(game, met.score)
        maw.reduce_bite(game, met.setback_seconds * WHOLE // DAY)
    elif current.chosen is Reward.SOULS:
        met.souls = souls_brought(game, met.day, met.score)
        if met.souls:
            goods.give(game, {SOULS: met.souls})


def setback_seconds(game: Game, percent: int = FULL_SCORE) -> int:
    """Return the game time of the Maw's growth that the answer for time undoes at this score."""
    permille = game.rules.omens.time_reward * min(percent, FULL_SCORE) // FULL_SCORE
    return (DAY * permille + WHOLE - 1) // WHOLE  # Rounded up, to convert back to the same share.


def souls_brought(game: Game, day: int, percent: int = FULL_SCORE) -> int:
    """Return the souls that the answer for souls brings at this score, for the omen of `day`."""
    _, full = scale.of_ware(game.content, day, SOULS, game.rules.omens.souls_reward)
    return full * min(percent, FULL_SCORE) // FULL_SCORE


def has_begun(game: Game, current: CurrentOmen) -> bool:
    return game.run.days_survived >= current.day


def end_day(game: Game, current: CurrentOmen) -> int:
    """Return the day at whose dawn the omen ends, and its reward is paid."""
    return current.day + game.rules.omens.days


def is_introduced(game: Game) -> bool:
    return game.run.days_survived >= game.rules.omens.introduced_on_day


def choices(game: Game) -> list[Reward]:
    """Return the answers that can be chosen now, time first. Any work done fixes the choice."""
    current = game.save.omens.current
    if current is None or game.run.is_dead or not is_introduced(game):
        return []
    return [] if current.done or current.min_score else rewards_on_offer(game)


def rewards_on_offer(game: Game) -> list[Reward]:
    return [Reward.TIME] if _births_have_stopped(game) else [Reward.TIME, Reward.SOULS]


def _births_have_stopped(game: Game) -> bool:
    """Whether births have stopped for good, and not just for an omen or a timed condition."""
    content, save = game.content, game.save
    if save.refuge.first_day:
        return True
    if Switch.NO_BIRTHS not in game.mods.switches:
        return False
    passing = [content.conditions[each.id].effects for each in save.conditions if each.until_day]
    if save.omens.current:
        omen = content.omens[save.omens.current.id]
        passing += [omen.effects, omen.last_day or omen.effects]
    active = active_effects.sources(content, save)
    return any(Switch.NO_BIRTHS in each.switches for each, _ in active if each not in passing)


def awaits_choice(game: Game) -> bool:
    """Whether no answer is chosen, and more than the omen's last day is left to work on one."""
    current = game.save.omens.current
    if current is None or current.chosen is not None:
        return False
    return game.run.days_survived + 1 < end_day(game, current) and bool(choices(game))


def choose(game: Game, omen_id: str, reward: Reward) -> None:
    """Choose an answer. `omen_id` is the omen that the player was shown, which may have passed."""
    game.require_started()
    current = game.save.omens.current
    if current is None or current.id != omen_id or reward not in choices(game):
        raise Refusal(Reason.NO_ANSWER)
    current.chosen = reward


def aim(game: Game, answer: OmenAnswer, day: int) -> int:
    """Return the work that an answer asks for. It follows the day alone, so nobody can lower it."""
    rules, (early, late) = game.rules.omens, answer.aim
    span = rules.late_day - rules.first_day
    return early + (late - early) * min(max(0, day - rules.first_day), span) // span


def progress(game: Game) -> Progress | None:
    """Return the progress of the chosen answer, or None if there is none."""
    current = game.save.omens.current
    if current is None or current.chosen is None:
        return None
    answer = game.content.omens[current.id].answers[current.chosen]
    needed = aim(game, answer, current.day)
    if answer.lifts and current.is_lifted:
        return Progress(current.id, current.chosen, answer, needed, needed)
    head_start = needed * min(current.min_score, FULL_SCORE) // FULL_SCORE
    return Progress(current.id, current.chosen, answer, head_start + current.done, needed)


def score(game: Game) -> int:
    """Return the percent of the aim that is done. Each doubling beyond it adds `past_aim`."""
    current, part = game.save.omens.current, progress(game)
    if current is None or part is None:
        return 0
    share, reached = min(part.done, part.aim) * WHOLE // part.aim, part.aim
    while part.done > reached:
        share += min(part.done - reached, reached) * game.rules.omens.past_aim // reached
        reached *= 2
    return max(current.min_score, scaled(FULL_SCORE, share))


def offering(game: Game, answer: OmenAnswer, day: int, nth: int = 1) -> Terms | None:
    """Return the terms of an answer's nth offering, which costs n times the first.

    The price stops rising on `late_day`, since by then a mine has stopped growing.
    """
    if answer.deal is None:
        return None
    deal = replace(answer.deal, shifts=answer.deal.shifts * nth)
    first = deals.terms(game, deal, day=min(day, game.rules.omens.late_day))
    return replace(first, costs=multiply_goods(first.costs, nth))


def open_offering(game: Game) -> Terms | None:
    """Return the chosen answer's next offering, if it has one, affordable or not."""
    current, part = game.save.omens.current, progress(game)
    if current is None or part is None or (part.answer.lifts and current.is_lifted):
        return None
    terms = offering(game, part.answer, current.day, part.done + 1)
    return terms if terms and terms.deal.shifts <= game.rules.shifts.max_saved else None


def offer(game: Game, omen_id: str) -> Terms:
    """Make the offering. `omen_id` is the omen that the player was shown, which may have passed."""
    game.require_started()
    current, part, terms = game.save.omens.current, progress(game), open_offering(game)
    if current is None or part is None or terms is None or current.id != omen_id:
        raise Refusal(Reason.NO_ANSWER)
    deals.make(game, terms, "offering")
    current.done += 1
    if part.answer.lifts:
        current.is_lifted = True
        game.refresh_modifiers()
    return terms
