"""The open scene of a tale: who has come, and what each answer costs and may bring."""

from collections.abc import Iterator

from bot.routes.village import AnswerTale, HearTale
from bot.screens.kit import effect_words, frame, listing, time_words, timers, words
from bot.screens.kit.matters import Matter, Rank
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game import dawns
from game.content.tales import Answer, Passage, scene_id
from game.systems.digger import hands
from game.systems.effects import deals
from game.systems.people import tales
from game.systems.stores import survival
from game.units import FOOD, RATION, WATER


def page(turn: Turn[object], lead: str = "") -> Screen:
    """No answer is marked as the one to take."""
    game, answers = turn.game, tales.answers(turn.game)
    scene = game.content.tales[game.save.council.request]
    teller = game.content.cast[scene.who]
    buttons = [
        Button(one.label, AnswerTale(key), disabled=not deals.can_pay(game, tales.terms(game, one)))
        for key, one in answers.items()
    ]
    return frame.screen(
        turn,
        scene.name,
        lead,
        listing.standstill(turn),
        f"**{words.capital(teller.name)}**, {teller.role}\n*{scene.text}*",
        *(_answer(turn, answer) for answer in answers.values()),
        timers.surge_within(game, max(one.deal.shifts for one in answers.values())),
        f"Unanswered, it lapses {time_words.after(turn, tales.seconds_left(game))}, at no cost.",
        rows=[buttons, frame.GO_TO],
    )


def waiting(turn: Turn[object]) -> Iterator[Matter]:
    """For the panel and the hall."""
    game = turn.game
    if key := game.save.council.request:
        scene = game.content.tales[key]
        teller, left = game.content.cast[scene.who].name, tales.seconds_left(game)
        yield Matter(
            Rank.PRESSING,
            f"📜 **{scene.name}.** {words.capital(teller)} will wait "
            f"{time_words.wait(turn, left)}.",
            [Button(f"Hear {teller}", HearTale())],
            is_choice=True,
        )


def answered(turn: Turn[Answer]) -> str:
    answer = turn.result
    when = time_words.after(turn, dawns.seconds_to(turn.game, answer.after_days))
    return frame.outcome(
        turn, answer.text, f"Something will come of it {when}." * bool(answer.later)
    )


def loose_ends(turn: Turn[object]) -> Iterator[str]:
    """What is still to come of earlier answers."""
    scenes = turn.game.content.tales
    for upshot in turn.game.save.council.upshots:
        when = time_words.after(turn, dawns.seconds_to_day(turn.game, upshot.day))
        yield f"Something will come of **{scenes[scene_id(upshot.answer)].name}** {when}."


def _answer(turn: Turn[object], answer: Answer) -> str:
    now = words.dotted(_passage(turn, answer), _waste(turn, answer))
    outcomes = [_passage(turn, outcome) for outcome in answer.later]
    wait = time_words.wait(turn, dawns.seconds_to(turn.game, answer.after_days))
    later = ("", "In {wait}: {0}.", "In {wait}, at even odds: {0}; **or** {1}.")[len(outcomes)]
    return words.lines(
        f"**{answer.label}**",
        words.sentences(
            f"{words.capital(now)}." if now else "",
            later.format(*outcomes, wait=wait),
            "*You will hear more of this.*" if answer.sequel else "",
        ),
    )


def _passage(turn: Turn[object], passage: Passage) -> str:
    game, shifts = turn.game, passage.deal.shifts
    content, offered = game.content, tales.terms(game, passage)
    work = f"{words.count(shifts, 'shift')} (you have {hands.shifts(game)})" if shifts else ""
    costs = words.series([listing.against_stock(game, offered.costs), work])
    takes = words.goods(content, offered.takes)
    brings = effect_words.brings(content, offered, game.save.clock.pace)
    return words.dotted(
        f"costs {costs}" if costs else "",
        f"loses {takes}" if takes else "",
        f"brings {brings}" if offered.gives or passage.deal.begins else brings,
    )


def _waste(turn: Turn[object], answer: Answer) -> str:
    game = turn.game
    offered = tales.terms(game, answer)
    spilled = {
        good: max(0, offered.gives.get(good, 0) - survival.room_left(game, good) // RATION)
        for good in (FOOD, WATER)
    }
    rests = max(0, hands.shifts(game) + answer.deal.rests - game.rules.shifts.most)
    lost = words.series(
        [words.goods(game.content, spilled), words.count(rests, "shift") if rests else ""]
    )
    return f"no room now for {lost}" if lost else ""
