"""Describes omens (a few days of changed rules), their two answers and what an answer brings.

An answer is a kind of work, or a payment called an offering. Its reward is time, by which the
growth of the Maw (the monster) is set back, or souls (villagers).
"""

from bot.screens.kit import effect_words, words
from game.content import Content, table_index
from game.content.omens import Omen, OmenAnswer
from game.core import Game
from game.durations import duration_text
from game.state.siege import MetOmen, OmenWork, Reward
from game.systems.effects.deals import Terms
from game.systems.omens import answers
from game.units import Goods, add_into, ceil_div

EMOJIS = {Reward.TIME: "⏳", Reward.SOULS: "👥"}

_TASK_TEMPLATES = {
    OmenWork.RAISED: "Raise {aim} blocks of {what}.",
    OmenWork.DUG: "Dig {aim} tiles of {what}.",
    OmenWork.GATHERED: "Gather {what} for {aim} shifts.",
    OmenWork.CRAFTED: "Craft {aim} batches of {what}.",
}
_UNITS = {
    OmenWork.RAISED: "blocks",
    OmenWork.DUG: "tiles",
    OmenWork.GATHERED: "shifts",
    OmenWork.CRAFTED: "batches",
    OmenWork.OFFERED: "payments",
}


def describe(content: Content, omen: Omen) -> str:
    usual = words.capital(effect_words.describe(content, omen.effects))
    if omen.last_day is None:
        return f"{usual}."
    return f"{usual}, until its last day: then {effect_words.describe(content, omen.last_day)}."


def describe_work(content: Content, answer: OmenAnswer, aim: str) -> str:
    """Describe an answer that is not an offering: `Dig 40 tiles of ore.`"""
    groups = content.words.groups | {table_index.WALLS: "wall"}
    what = words.series((groups.get(key) or words.name(content, key) for key in answer.of), "or")
    return _TASK_TEMPLATES[answer.work].format(aim=aim, what=what)


def task_text(game: Game, answer: OmenAnswer, day: int) -> str:
    """Say all that an answer to the omen of `day` asks for. Its offerings are priced together."""
    aim = answers.aim(game, answer, day)
    if answer.work is not OmenWork.OFFERED:
        return describe_work(game.content, answer, f"{aim:,}")
    costs, shifts = Goods(), 0
    for terms in filter(None, (answers.offering(game, answer, day, n + 1) for n in range(aim))):
        add_into(costs, terms.costs)
        shifts += terms.deal.shifts
    work = words.count(shifts, "shift") if shifts else ""
    price = words.series([words.goods(game.content, costs), work])
    price += f", in {aim} payments" if aim > 1 else ""
    return f"Spend {price} to be spared the omen." if answer.lifts else f"Spend {price}."


def progress_text(part: answers.Progress) -> str:
    """Say how much of the chosen answer is done: `14 of 120 blocks`."""
    if part.answer.work is OmenWork.OFFERED and part.aim == 1:
        return "paid" if part.done else "not yet paid"
    return f"{part.done:,} of {part.aim:,} {_UNITS[part.answer.work]}"


def reward_text(game: Game, reward: Reward, day: int, score: int = answers.FULL_SCORE) -> str:
    """Say what an answer to the omen of `day` brings at this score."""
    if reward is Reward.SOULS:
        return f"It brings {words.count(answers.souls_brought(game, day, score), 'soul')}."
    return f"It sets the Maw's growth back {_span(game, answers.setback_seconds(game, score))}."


def answer_text(game: Game, omen_id: str, day: int, reward: Reward) -> str:
    """Name one answer to the omen of `day`, and say what it asks and gives."""
    answer = game.content.omens[omen_id].answers[reward]
    heading = f"{EMOJIS[reward]} **{answer.name}.**"
    return words.sentences(heading, task_text(game, answer, day), reward_text(game, reward, day))


def full_text(game: Game, omen_id: str, day: int, reward: Reward) -> str:
    answer = game.content.omens[omen_id].answers[reward]
    return words.sentences(answer_text(game, omen_id, day, reward), _detail_text(game, answer, day))


def _detail_text(game: Game, answer: OmenAnswer, day: int) -> str:
    """Say what else an offering buys, or which materials count when the answer names a group."""
    content = game.content
    if terms := answers.offering(game, answer, day):
        gains = effect_words.describe_gains(content, terms, game.save.clock.pace)
        return f"Each payment also buys this: {gains}." if gains else ""
    counted = table_index.ids_counted(content, answer)
    if table_index.WALLS in answer.of or counted == answer.of:
        return ""
    return f"These count: {words.names(content, counted)}."


def result_text(game: Game, met: MetOmen) -> str:
    """Say what the answer to an omen that has ended brought."""
    name = words.capital(game.content.omens[met.id].name)
    if met.setback_seconds:
        span = _span(game, met.setback_seconds)
        return f"{name} is over. Your answer set the Maw's growth back **{span}**."
    if met.souls:
        return f"{name} is over. Your answer brought **{words.count(met.souls, 'soul')}**."
    if met.score:
        return f"{name} is over. Too little of your answer was done to bring anything."
    return f"{name} is over. It went unanswered."


def offering_made_text(game: Game, terms: Terms) -> tuple[str, str]:
    """Return the heading and the detail of the result of an offering."""
    if (part := answers.progress(game)) is None:
        return "", ""
    pace, omen = game.save.clock.pace, game.content.omens[part.omen_id]
    effects = effect_words.other_effects(game.content, terms.deal, terms.strength, pace)
    return f"{part.answer.name}: {progress_text(part)}.", words.sentences(
        *(f"{words.capital(clause)}." for clause in effects),
        f"The village is spared {omen.name}." if part.answer.lifts else "",
    )


def _span(game: Game, game_seconds: int) -> str:
    return duration_text(ceil_div(game_seconds, game.save.clock.pace))
