"""Describes omens: periods of a few days in which the rules change, each with a scored trial.

The player scores through the omen's answers. One answer is a deal (a payment, or offering), and
the others are kinds of work. The score earns marks, the omen's grade.
"""

from bot.screens.kit import effect_words, frame, words
from bot.turns.turn import Turn
from game.content import Content, table_index
from game.content.omens import Omen, OmenAnswer
from game.core import Game
from game.state.siege import OmenWork
from game.systems.effects.deals import Terms
from game.systems.omens import trials

_TASK_TEMPLATES = {
    OmenWork.RAISED: "raise {aim} blocks of {what}",
    OmenWork.DUG: "dig {aim} tiles of {what}",
    OmenWork.GATHERED: "gather {what} for {aim} shifts",
    OmenWork.CRAFTED: "craft {aim} batches of {what}",
    OmenWork.EXPLORED: "enter {aim} chambers of Black Hollow",
    OmenWork.KEPT: "have {aim} {what} in store as it ends",
}


def describe(content: Content, omen: Omen) -> str:
    usual = words.capital(effect_words.describe(content, omen.effects))
    if omen.last_day is None:
        return f"{usual}."
    return f"{usual}, until its last day: then {effect_words.describe(content, omen.last_day)}."


def describe_task(content: Content, way: OmenWork, answer: OmenAnswer, aim: str) -> str:
    """Describe an answer that is work of the kind `way`: `dig {aim} tiles of dirt or clay`."""
    if table_index.WALLS in answer.of:  # Every wall material counts.
        return _TASK_TEMPLATES[way].format(aim=aim, what="anything")
    names = words.names(content, table_index.ids_counted(content, way, answer), "or")
    return _TASK_TEMPLATES[way].format(aim=aim, what=names)


def deal_rules_text(answer: OmenAnswer) -> str:
    return words.sentences(
        "It spares the village the omen." if answer.lifts else "",
        "Only once the omen has begun." if answer.waits else "",
    )


def marks_text(count: int) -> str:
    return words.count(count, "mark") if count else "no mark"


def label_and_task(game: Game, omen_id: str) -> tuple[str, str]:
    """Return the label of the button for an omen's deal, and the deal as a phrase."""
    omen, terms = game.content.omens[omen_id], trials.open_offering(game)
    name = omen.answers[OmenWork.OFFERED].name
    task = f"{name[0].lower()}{name[1:]}, to answer {omen.name}"
    if terms and terms.deal.shifts:
        return name, f"{task} ({words.count(terms.deal.shifts, 'shift')})"
    return name, task


def describe_offering(turn: Turn[object], terms: Terms) -> str:
    game, trial = turn.game, turn.game.save.omens.trial
    if trial is None:
        return ""
    omen = game.content.omens[trial.id]
    answer, pace = omen.answers[OmenWork.OFFERED], game.save.clock.pace
    effects = effect_words.other_effects(game.content, terms.deal, terms.strength, pace)
    return words.lines(
        frame.result_text(turn, f"{answer.name}: done."),
        words.sentences(
            *(f"{words.capital(clause)}." for clause in effects),
            f"The village is spared {omen.name}." if answer.lifts else "",
            f"The trial stands at {trials.score(game, trial)}%.",
        ),
    )
