"""To grow: the next step towards a building, a pick or the deep."""

from game.content.line import Measure
from game.core import Game
from game.idle.moves import Move, Suggestion, Verb
from game.idle.suggestions import sources
from game.idle.suggestions.errands import Errands, Seam
from game.state.sections import DEEPER
from game.systems.digger import hands, skills
from game.systems.people import council
from game.systems.stores import goods
from game.units import FOOD, WATER


def to_grow(game: Game, errands: Errands) -> Suggestion | None:
    """An idle digger is the greatest waste, so a queue that is running out comes first.

    The elder's building goes ahead of that, if the queue would be sent after a material.
    """
    asked = _for_the_elder(game, errands)
    if _queue_is_short(game) and not (asked and errands.seams and errands.seams[0].amount):
        kept = errands.forays[0].move.amount if errands.forays else 0
        if digging := _dig(game, errands, hands.shifts(game) - kept):
            return digging
    return (
        asked
        or next(iter(errands.ready), None)
        or grave(game)
        or next(iter(errands.forays), None)
        or _dig(game, errands, hands.shifts(game))
        or _perk(game)
        or request(game, errands)
    )


def _for_the_elder(game: Game, errands: Errands) -> Suggestion | None:
    """The next step to the building that the elder asks for, after any pick that is ready."""
    goal = council.current_goal(game)
    if not goal or (need := game.content.goals[goal].needs).measure is not Measure.BUILDING:
        return None
    # One foray serves several wants, and names only the first.
    aims = (need.of, *game.content.picks)
    step = next(
        (step for step in errands.ready if need.of in (step.towards, step.move.subject)), None
    )
    step = step or next((step for step in errands.forays if step.towards in aims), None)
    if step and errands.ready and errands.ready[0].move.subject in game.content.picks:
        return errands.ready[0]
    return step


def _queue_is_short(game: Game) -> bool:
    """By the forecast, which the player is shown."""
    empty_at = game.save.forecast.queue_empty_at
    soon = game.save.clock.seconds + game.rules.advice.short_queue_seconds
    return not game.save.tasks.tiles or (empty_at is not None and empty_at < soon)


def _dig(game: Game, errands: Errands, shifts: int) -> Suggestion | None:
    """Only as many shifts go to a material as should find it."""
    seam, tasks = errands.seams[0] if errands.seams else Seam(DEEPER), game.save.tasks
    if not (ground := sources.ground_left(game, seam.goal)):
        return None
    if seam.amount:
        shifts = min(shifts, sources.shifts_for(game, seam.goal, seam.amount))
    if not shifts and tasks.goal == seam.goal:
        has_room = len(tasks.tiles) < min(ground, game.rules.digging.queue_tiles)
        if not (has_room and _queue_is_short(game)):
            return None
    return Suggestion(Move(Verb.DIG, seam.goal, shifts), towards=seam.towards)


def grave(game: Game) -> Suggestion | None:
    return Suggestion(Move(Verb.RECOVER)) if game.save.gravestones and hands.shifts(game) else None


def _perk(game: Game) -> Suggestion | None:
    perks = skills.open_perks(game)
    return Suggestion(Move(Verb.PERK, perks[0])) if perks else None


def request(game: Game, errands: Errands) -> Suggestion | None:
    """One that takes nothing already spoken for, and no more than half of the food or water."""
    if not (key := game.save.council.request):
        return None
    cost = game.content.requests[key].fulfil.takes
    for good, amount in cost.items():
        spare = goods.held(game, good) // 2 if good in (FOOD, WATER) else errands.spare.get(good, 0)
        if spare < amount:
            return None
    return Suggestion(Move(Verb.FULFIL, key), dict(cost))
