"""Describes Work and Brace, the two presses that do the chores: what each will do, and what it did.

Work keeps the village growing, and Brace puts everything into lasting. A shift is one unit of hand
work, and a feat is the special action of the digger's class.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bot.routes.work import Brace, Work
from bot.screens.kit import feat_words, forecast_words, headlines, icons, results, time_words, words
from bot.screens.kit.line_budget import PanelLine, Priority, Section
from bot.screens.kit.screen import Button
from bot.turns.turn import Turn
from game import routine
from game.core import Game
from game.idle import offers
from game.idle.moves import Move, Verb
from game.idle.offers import Offer
from game.routine import BRACE, WORK, Routine
from game.state.events import EventKind
from game.systems.digger import hand_work
from game.systems.stores.accounting import WALL, totals_of
from game.units import HP, ceil_div

NO_RESCUE = "**Neither Work nor Brace can put the end off.**"

_MAX_PHRASES_PREVIEWED = 4
_MAX_GAINS_NAMED = 3

# What is said of a chore before it is done and after. `things` are the subjects of its steps.
_PHRASES = {
    Verb.RECOVER: ("fetch an earlier digger's goods", "fetched an earlier digger's goods"),
    Verb.REFILL: ("repair the {things}", "repaired the {things}"),
    Verb.FEAT: ("use the {things}", "used the {things}"),
    Verb.OFFER: ("make the omen's offering", "made the omen's offering"),
    Verb.BUILD: ("build {things}", "built {things}"),
    Verb.CRAFT: ("order {things}", "ordered {things}"),
    Verb.GATHER: ("gather {things}", "gathered {things}"),
    Verb.DIG: ("dig", "dug {things}"),
    Verb.WALL: ("raise wall", "raised {things} of wall"),
}
_FILLS_QUEUE = ("fill the dig queue", "filled the dig queue")


def offer_line(turn: Turn[object], offer: Offer) -> PanelLine:
    """Return the line that says what a press will do, with its button."""
    game, lost = turn.game, offers.seconds_lost(turn.game, offer)
    if offer.routine is WORK:
        text = f"⚒️ **Work** will {_preview(game, offer.steps)}."
        button = Button("Work", Work(), accepted_seconds=lost)
    else:
        text = words.sentences(
            "🛡️ **Brace** buys time, at the cost of growth.",
            "It replaces your dig goal." if game.save.tasks.is_goal_chosen else "",
        )
        button = Button("Brace", Brace())
    return PanelLine(Priority.ESSENTIAL, words.sentences(text, _leaves_text(turn, offer)), [button])


def result_lines(turn: Turn[list[Move]], done: Routine) -> list[PanelLine]:
    """Say what a routine did, with like steps merged, and what Work is now saving for.

    The ledger has every good and event, so most are shown only as far as the panel has room.
    """
    game, by_verb = turn.game, _by_verb(turn.result)
    chores = words.series(_done_phrase(game, verb, moves) for verb, moves in by_verb.items())
    others = [event for event in game.tally.events if event.kind is not EventKind.SURGE]
    heading, plans = ("Braced.", "") if done is BRACE else ("The work is done.", _plans_text(game))
    result = words.sentences(
        f"**{heading}** You {chores}.", _losses_text(game), forecast_words.change_line(turn)
    )
    feats = [feat_words.effects_text(game, move.subject) for move in by_verb.get(Verb.FEAT, [])]
    news = headlines.from_summary(game, replace(game.tally, events=others))
    ranked = [
        (Priority.ALWAYS, result),
        (Priority.NEXT_STEP, words.lines(*feats)),
        (Priority.PRESSING, _gains_text(game)),
        (Priority.NEXT_STEP, plans),
        *((max(line.priority, Priority.NEXT_STEP), line.text) for line in news),
    ]
    return [PanelLine(priority, text, section=Section.RESULT) for priority, text in ranked]


def _losses_text(game: Game) -> str:
    bitten = ceil_div(game.tally.maw_damage, HP)  # No time passed, so only a surge can have bitten.
    wasted = words.goods(game.content, totals_of(game.tally).wasted)
    return words.sentences(
        f"That drew a surge, which ate {bitten:,} HP." if bitten else "",
        f"There was no room for {wasted}." if wasted else "",
    )


def _gains_text(game: Game) -> str:
    """Name the most valuable goods that were gained and not spent, and the wall's growth."""
    totals = totals_of(game.tally)
    spent = totals.spent | totals.lost
    kept = {good: left for good, n in totals.gained.items() if (left := n - spent.get(good, 0)) > 0}
    wall = {WALL: kept.pop(WALL, 0)}
    best = dict(islice(words.by_worth(game.content, kept).items(), _MAX_GAINS_NAMED))
    gains = icons.goods(game.content, best | wall, "+")
    return gains and f"{gains} · more in the ledger"


def _leaves_text(turn: Turn[object], offer: Offer) -> str:
    if offer.leaves_seconds is None:
        return ""
    if not offer.leaves_seconds:
        return "It leaves **almost no time**."
    return f"It leaves about **{time_words.wait(turn, offer.leaves_seconds)}**."


def _plans_text(game: Game) -> str:
    """Say what Work is saving for, and which goal of the player's it digs for, if there are any."""
    wanted, tasks = routine.saving_for(game), game.save.tasks
    aim = results.dig_goal_text(game, tasks.goal)
    chosen = f"Work digs {aim}, as you chose, until you use `/dig goal:auto`."
    return words.sentences(
        f"Work is saving for {_one_more(game, wanted)}." if wanted else "",
        chosen if tasks.is_goal_chosen else "",
    )


def _one_more(game: Game, key: str) -> str:
    name = words.name(game.content, key)
    return (
        f"another {name}" if key in game.save.machines or key in game.save.picks else words.a(name)
    )


def _preview(game: Game, steps: Sequence[Move]) -> str:
    """Name the first few chores. Amounts are left out, since they depend on what is dug up."""
    by_verb = _by_verb([*_within_shifts(game, steps)])
    phrases = [_planned_phrase(game, verb, moves[0]) for verb, moves in by_verb.items()]
    if [*by_verb] == [Verb.GATHER] and (project := routine.saving_for(game)):
        return f"{phrases[0]} and save for {_one_more(game, project)}"
    if steps[0].verb is Verb.RECOVER and phrases[1:]:  # Those goods change the whole plan.
        phrases[1:] = ["do the other chores"]
    elif len(phrases) > _MAX_PHRASES_PREVIEWED:
        phrases[_MAX_PHRASES_PREVIEWED - 1 :] = ["do the other chores"]
    return words.series(phrases)


def _within_shifts(game: Game, steps: Sequence[Move]) -> Iterator[Move]:
    """Yield the moves, but for hand work that earlier ones will have left no shift for."""
    shifts = hand_work.shifts_left(game)
    for move in steps:
        is_hand_work = move.verb in (Verb.GATHER, Verb.DIG) and move.amount > 0
        if shifts > 0 or not is_hand_work:
            yield move
        shifts -= move.amount if is_hand_work else move.verb is Verb.RECOVER


def _by_verb(moves: Sequence[Move]) -> dict[Verb, list[Move]]:
    grouped: dict[Verb, list[Move]] = {}
    for move in moves:
        grouped.setdefault(move.verb, []).append(move)
    return grouped


def _planned_phrase(game: Game, verb: Verb, first: Move) -> str:
    """Word only the first move of a kind, since it may change the plan for the others."""
    if verb is not Verb.DIG:
        return _PHRASES[verb][0].format(things=_things(game, verb, [first]))
    if not first.amount:
        return _FILLS_QUEUE[0]
    tasks = game.save.tasks  # A goal of Work's own may change once it has built and crafted.
    is_chosen = tasks.is_goal_chosen and first.subject == tasks.goal
    aim = results.dig_goal_text(game, tasks.goal) if is_chosen else ""
    return words.sentences(_PHRASES[verb][0], aim)


def _done_phrase(game: Game, verb: Verb, moves: Sequence[Move]) -> str:
    if verb is not Verb.DIG:
        return _PHRASES[verb][1].format(things=_things(game, verb, moves))
    if not (shifts := sum(move.amount for move in moves)):
        return _FILLS_QUEUE[1]
    tiles = game.tally.tiles_dug  # None, if the shifts went on rubble or on one hard tile.
    dug = words.count(tiles, "tile") if tiles else f"for {words.count(shifts, 'shift')}"
    return _PHRASES[verb][1].format(things=dug)


def _things(game: Game, verb: Verb, moves: Sequence[Move]) -> str:
    """List the subjects of moves that share a verb: `a well and 2 shelters`, `food and wood`."""
    content, subjects = game.content, [move.subject for move in moves]
    if verb is Verb.WALL:
        return words.count(sum(move.amount for move in moves), "block")
    phrases = []
    for key in dict.fromkeys(subjects):
        name, times = words.name(content, key), subjects.count(key)
        if verb is Verb.BUILD or key in content.picks:
            phrases.append(words.a(name) if times == 1 else words.count(times, name))
        else:
            phrases.append(words.noun(content, key, 2))
    return words.series(phrases)
