"""The guide's pages on omens."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import effect_words, omen_words, words
from game.content import Content
from game.content.omens import OmenAnswer
from game.state.omens import Way
from game.units import DAY


def paragraphs(of: Subject) -> Iterator[str]:
    content = of.content
    rules = content.rules.omens
    every, lasts, notice = (
        of.span(days * DAY)
        for days in (rules.every_days, rules.days, content.rules.time.forecast_days)
    )
    yield (
        f"From day {rules.first_day} the Maw has a new mood every {every}, for {lasts}. `/omen` "
        f"shows each one {notice} ahead, and the forecast counts it. Friends on one Harrow meet "
        "the same ones."
    )
    yield (
        "**Each sets a trial**, which opens as the last ends and is judged by itself, whether you "
        "are there or not. Meeting every aim scores 100%. Doubling an answer beyond its aim adds "
        f"{words.percent(rules.past_aim)} of its worth, with no cap. You earn a mark at "
        f"{words.series(f'{score}%' for score in rules.marks)}, and each takes "
        f"{words.percent(rules.mark_holds_back)} of a day's growth off the bite, for good. "
        "Aims and prices follow the day; a lot is a measure that grows with it."
    )
    for omen in content.omens.values():
        kind = "a chance" if omen.chance else "a threat"
        yield words.lines(
            f"**{words.capital(omen.name)}**, {kind}. *{omen.blurb}*",
            omen_words.stakes(content, omen),
            *(f"- {_answer(content, of.pace, *answer)}" for answer in omen.answers.items()),
        )


def _answer(content: Content, pace: int, way: Way, answer: OmenAnswer) -> str:
    if answer.deal:
        terms = effect_words.deal(content, answer.deal, pace)
        return words.sentences(f"{answer.name}: {terms}.", omen_words.conditions(answer))
    aim = " to ".join(f"{figure:,}" for figure in sorted(set(answer.aim)))
    return f"{answer.name}: {omen_words.task(content, way, answer, aim)}."
