"""/omen: the coming omen, the ways to answer it, and the score of its trial.

An omen changes the rules for a few days. Its trial scores the player's answers (work, or a payment
called an offering), and the score earns marks, which slow the Maw (the monster).
"""

from collections.abc import Iterator

from discord import ButtonStyle

from bot import art
from bot.routes import navigation
from bot.routes.encounters import MakeOffering
from bot.screens.kit import (
    effect_words,
    frame,
    item_words,
    listing,
    omen_words,
    time_words,
    timers,
    words,
)
from bot.screens.kit.line_budget import PanelLine, Priority, Section
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.state.siege import OmenWork, Trial
from game.systems.effects import deals
from game.systems.effects.deals import Terms
from game.systems.omens import schedule, trials
from game.systems.omens.schedule import ScheduledOmen
from game.systems.omens.trials import Progress
from game.systems.stores import goods

_WORK_BUTTONS = {  # The screen on which each kind of work is done.
    OmenWork.RAISED: Button("Wall", navigation.WallSite()),
    OmenWork.DUG: Button("Mine", navigation.DigSite()),
    OmenWork.GATHERED: Button("Surface", navigation.GatherSite()),
    OmenWork.CRAFTED: Button("Workshop", navigation.Workshop()),
    OmenWork.EXPLORED: Button("Black Hollow", navigation.BlackHollow()),
    OmenWork.KEPT: Button("Stores", navigation.Stores()),
}


def omen_page(turn: Turn[object], result_text: str = "") -> Screen:
    game, trial = turn.game, turn.game.save.omens.trial
    known = [] if game.run.is_dead or game.run.tutorial_clock_frozen else schedule.upcoming(game)
    if not (trial and known):
        return _no_trial_page(turn, result_text, known)
    omen, parts = game.content.omens[trial.id], trials.progress(game, trial)
    return frame.screen(
        turn,
        words.capital(omen.name),
        result_text,
        words.lines(
            f"*{omen.blurb if trials.has_begun(game, trial) else omen.sign}*",
            _timing_text(turn, trial),
            "The village is spared it." if trials.is_lifted(game, trial) else "",
        ),
        words.lines(_score_text(turn, trial), *(_answer_line(turn, trial, part) for part in parts)),
        words.lines(*(_upcoming_line(turn, later) for later in known[1:]), _past_trials_text(game)),
        listing.cannot_act_line(turn),
        rows=[[*_buttons(turn, trial, parts)], frame.GO_TO],
        picture=art.cross_section(game),
    )


def after_offering(turn: Turn[Terms]) -> Screen:
    return omen_page(turn, omen_words.describe_offering(turn, turn.result))


def panel_lines(turn: Turn[object]) -> Iterator[PanelLine]:
    """Yield the open trial's line for /status, once omens have been introduced to the player."""
    game, trial = turn.game, turn.game.save.omens.trial
    if trial is None or game.run.days_survived < game.rules.omens.introduced_on_day:
        return
    name, score = words.capital(game.content.omens[trial.id].name), trials.score(game, trial)
    if trials.has_begun(game, trial):
        left = time_words.until(turn, _ends_at(turn, trial))
        text = f"🔮 **{name}** is here for {left}. Trial: {score}%."
    else:
        wait = time_words.until(turn, time_words.dawn_of(turn, trial.day))
        text = f"🔮 **{name}** comes in {wait}. Trial: {score}%."
    has_all_marks = trials.marks(game, score) == len(game.rules.omens.marks)
    priority = Priority.NOTABLE if has_all_marks else Priority.PRESSING
    yield PanelLine(priority, text, [Button("Omen", navigation.OmenPage())], Section.STATUS)


def _no_trial_page(turn: Turn[object], result_text: str, known: list[ScheduledOmen]) -> Screen:
    game = turn.game
    status = "No omen is in sight."
    if known and (opens_at := time_words.dawn_of(turn, known[0].day - schedule.lead_days(game))):
        status = f"The next trial opens {time_words.when(turn, opens_at)}."
    upcoming = [_upcoming_line(turn, later) for later in known]
    return frame.screen(
        turn,
        "Omens",
        result_text,
        "The Maw has moods, and the elders can read them from a long way off. Each sets a trial, "
        "and a trial done well slows the Maw for good. `/help omens` tells of them all.",
        words.lines(*upcoming, status, _past_trials_text(game)),
        listing.cannot_act_line(turn),
        rows=[frame.GO_TO],
    )


def _ends_at(turn: Turn[object], trial: Trial) -> int:
    """Return when the trial is judged, in seconds on the run's clock."""
    return time_words.dawn_of(turn, trial.day + turn.game.rules.omens.days)


def _timing_text(turn: Turn[object], trial: Trial) -> str:
    game = turn.game
    omen, end = game.content.omens[trial.id], _ends_at(turn, trial)
    kind = "A chance" if omen.is_helpful else "A threat"
    effects = omen_words.describe(game.content, omen)
    if trials.has_begun(game, trial):
        return f"{kind}, which ends {time_words.when(turn, end)}. {effects}"
    start = time_words.dawn_of(turn, trial.day)
    length = time_words.span(turn, end - start)
    return f"{kind}, which begins {time_words.when(turn, start)} and lasts {length}. {effects}"


def _score_text(turn: Turn[object], trial: Trial) -> str:
    game, rules = turn.game, turn.game.rules.omens
    score = trials.score(game, trial)
    earned = trials.marks(game, score)
    return words.sentences(
        f"**Trial: {score}%, {omen_words.marks_text(earned)}.**",
        *(f"The next mark is at {needed}%." for needed in rules.marks[earned : earned + 1]),
        f"It is judged {time_words.when(turn, _ends_at(turn, trial))}, and each mark takes "
        f"{words.percent(rules.mark_holds_back)} of a day's growth off the bite, for good.",
    )


def _answer_line(turn: Turn[object], trial: Trial, part: Progress) -> str:
    """Describe one way to answer: progress towards its target (`aim`), and its task or price."""
    game, answer = turn.game, part.answer
    head = f"{words.bar(part.done, part.aim, 5)} **{answer.name}** ({part.done:,}/{part.aim:,})"
    if part.way is not OmenWork.OFFERED:
        task = omen_words.describe_task(game.content, part.way, answer, f"{part.aim:,}")
        return f"{head}: {task}."
    terms = trials.offering(game, trial)
    if terms is None:
        return f"{head}: no more can be done."
    price = listing.deal_price(game, terms)
    brings = effect_words.describe_gains(game.content, terms, game.save.clock.pace)
    return words.sentences(
        f"{head}: {price} → {brings}." if brings else f"{head}: {price}.",
        omen_words.deal_rules_text(answer),
        "" if answer.lifts else "It costs more each time.",
        item_words.where_to_get(game, goods.lacking(game, terms.costs)),
        timers.surge_line_within(game, terms.deal.shifts) if deals.can_pay(game, terms) else "",
    )


def _buttons(turn: Turn[object], trial: Trial, parts: list[Progress]) -> Iterator[Button]:
    game = turn.game
    for part in parts:
        if part.way is not OmenWork.OFFERED:
            yield _WORK_BUTTONS[part.way]
        elif (terms := trials.open_offering(game)) and not listing.cannot_act_line(turn):
            cannot_pay = not deals.can_pay(game, terms)
            offer = MakeOffering(trial.id)
            yield Button(part.answer.name, offer, ButtonStyle.primary, disabled=cannot_pay)


def _upcoming_line(turn: Turn[object], later: ScheduledOmen) -> str:
    content, omen = turn.game.content, turn.game.content.omens[later.id]
    when = time_words.when(turn, time_words.dawn_of(turn, later.day))
    return f"**{words.capital(omen.name)}** comes {when}. {omen_words.describe(content, omen)}"


def _past_trials_text(game: Game) -> str:
    if not (past := game.save.omens.met):
        return ""
    last, total = past[-1], sum(one.marks for one in past)
    return (
        f"The trial of {game.content.omens[last.id].name} ended at {last.score}%, for "
        f"{omen_words.marks_text(last.marks)}. The line has {omen_words.marks_text(total)} in all."
    )
