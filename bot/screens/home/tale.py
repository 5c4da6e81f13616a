"""The screen of a tale: a short scene in which a villager asks the player for a decision.

Each answer shows what it costs and brings now, and its possible later outcomes (`upshots`).
"""

from collections.abc import Iterator
from functools import partial

from bot.routes.encounters import AnswerTale, HearTale
from bot.screens.kit import effect_words, forecast_words, frame, listing, time_words, timers, words
from bot.screens.kit.line_budget import PanelLine, Priority
from bot.screens.kit.screen import Button, Screen
from bot.turns import costly_moves
from bot.turns.turn import Turn
from game.content.story import Passage, TaleAnswer, scene_id
from game.systems.digger import hand_work
from game.systems.effects import deals
from game.systems.people import tales
from game.systems.stores import survival
from game.units import FOOD, RATION, WATER

# Indexed by the number of an answer's possible later outcomes.
_OUTCOME_TEMPLATES = ("", "In {wait}: {0}.", "In {wait}, at even odds: {0}; **or** {1}.")


def page(turn: Turn[object], result_text: str = "") -> Screen:
    """Show the open tale. Answers that cannot be paid for come last, and none is highlighted."""
    game, answers = turn.game, tales.open_answers(turn.game)
    scene = game.content.tales[game.save.council.request]
    speaker = game.content.cast[scene.who]
    can_pay = {key: deals.can_pay(game, tales.terms(game, one)) for key, one in answers.items()}
    texts, buttons = [], []
    for key in sorted(answers, key=lambda key: not can_pay[key]):
        answer, loss = answers[key], costly_moves.preview(game, partial(tales.answer, key=key))
        warning, lost = forecast_words.loss_warning(turn, loss), loss.seconds if loss else 0
        texts.append(words.lines(_answer_text(turn, answer), warning))
        buttons.append(
            Button(answer.label, AnswerTale(key), disabled=not can_pay[key], accepted_seconds=lost)
        )
    return frame.screen(
        turn,
        scene.name,
        result_text,
        listing.cannot_act_line(turn),
        f"**{words.capital(speaker.name)}**, {speaker.role}\n*{scene.text}*",
        *texts,
        timers.surge_line_within(game, max(one.deal.shifts for one in answers.values())),
        f"Unanswered, it lapses {time_words.after(turn, tales.seconds_left(game))}, at no cost.",
        rows=[buttons, frame.GO_TO],
    )


def panel_lines(turn: Turn[object]) -> Iterator[PanelLine]:
    game = turn.game
    if key := game.save.council.request:
        scene = game.content.tales[key]
        speaker = game.content.cast[scene.who].name
        time_left = time_words.wait(turn, tales.seconds_left(game))
        text = f"📜 **{scene.name}.** {words.capital(speaker)} will wait {time_left}."
        hear = Button(f"Hear {speaker}", HearTale())
        yield PanelLine(Priority.PRESSING, text, [hear], is_choice=True)


def answered_text(turn: Turn[TaleAnswer]) -> str:
    answer = turn.result
    when = time_words.after(turn, turn.game.seconds_to_dawn(answer.after_days))
    later = f"Something will come of it {when}." if answer.later else ""
    return frame.result_text(turn, answer.text, later)


def pending_outcome_lines(turn: Turn[object]) -> Iterator[str]:
    scenes = turn.game.content.tales
    for upshot in turn.game.save.council.upshots:
        when = time_words.after(turn, turn.game.seconds_to_day(upshot.day))
        yield f"Something will come of **{scenes[scene_id(upshot.answer)].name}** {when}."


def _answer_text(turn: Turn[object], answer: TaleAnswer) -> str:
    now = words.dotted(_terms_text(turn, answer), _waste_text(turn, answer))
    outcomes = [_terms_text(turn, outcome) for outcome in answer.later]
    wait = time_words.wait(turn, turn.game.seconds_to_dawn(answer.after_days))
    return words.lines(
        f"**{answer.label}**",
        words.sentences(
            f"{words.capital(now)}." if now else "",
            _OUTCOME_TEMPLATES[len(outcomes)].format(*outcomes, wait=wait),
            "*You will hear more of this.*" if answer.sequel else "",
        ),
    )


def _terms_text(turn: Turn[object], passage: Passage) -> str:
    """Say what an answer or an outcome costs and brings. A shift is one unit of hand work."""
    game, shifts = turn.game, passage.deal.shifts
    content, terms = game.content, tales.terms(game, passage)
    shifts_left = hand_work.shifts_left(game)
    work = f"{words.count(shifts, 'shift')} (you have {shifts_left})" if shifts else ""
    costs = words.series([listing.cost_and_stock(game, terms.costs), work])
    takes = words.goods(content, terms.takes)
    brings = effect_words.describe_gains(content, terms, game.save.clock.pace)
    return words.dotted(
        f"costs {costs}" if costs else "",
        f"loses {takes}" if takes else "",
        f"brings {brings}" if terms.gives or passage.deal.begins else brings,
    )


def _waste_text(turn: Turn[object], answer: TaleAnswer) -> str:
    """Name the food and water that an answer would bring beyond what can be stored."""
    game = turn.game
    terms = tales.terms(game, answer)
    spilled = {
        good: max(0, terms.gives.get(good, 0) - survival.free_capacity(game, good) // RATION)
        for good in (FOOD, WATER)
    }
    lost = words.goods(game.content, spilled)
    return f"no room now for {lost}" if lost else ""
