"""Suggests how to grow: the next step towards a building, a pickaxe or a deeper mine."""

from collections.abc import Iterator

from game.content.progression import Measure
from game.core import Game
from game.idle import forecast, try_move
from game.idle.moves import Move, Suggestion, Verb
from game.idle.suggestions import danger, sources, upkeep
from game.idle.suggestions.steps_to_goal import Errands, Seam
from game.state.digger import DEEPER
from game.systems.digger import feats, hand_work, skills
from game.systems.effects import deals
from game.systems.mine import digging, picks
from game.systems.omens import answers
from game.systems.people import elder_goals
from game.systems.stores import goods
from game.units import FOOD, WATER


def steps(game: Game, errands: Errands) -> Iterator[Suggestion | None]:
    """Yield candidates, best first. None stands for one that does not apply."""
    yield upkeep.repair(game)
    yield upkeep.provisions(game)
    yield _expiring_feat(game)
    asked = _for_the_elder(game, errands)
    # An empty dig queue wastes time, but the elder's building outranks a dig for a material.
    if danger.queue_is_short(game) and not (asked and errands.seams and errands.seams[0].amount):
        shifts_to_gather = errands.forays[0].move.amount if errands.forays else 0
        yield dig(game, errands, hand_work.shifts_left(game) - shifts_to_gather)
    yield asked
    yield from errands.ready
    yield grave(game)
    yield spare_offering(game, errands)
    yield from errands.forays
    yield dig(game, errands, hand_work.shifts_left(game))
    yield _perk(game)


def _expiring_feat(game: Game) -> Suggestion | None:
    """Suggest the feat just before a use would be lost, unless it would bring the death closer."""
    if not feats.is_full(game) or feats.seconds_to_next_use(game) > game.rules.feats.urged_seconds:
        return None
    if not (ready := feats.usable(game)):
        return None
    feat, terms = ready
    move, cost = Move(Verb.FEAT, feat), terms.costs
    if gain := try_move.time_gained(game, move):
        seconds = gain.seconds if gain.seconds >= try_move.MIN_SHOWN_SECONDS else 0
        return Suggestion(move, cost, seconds, gain.at_least) if gain.seconds >= 0 else None
    after = try_move.forecast_after(game, feats.perform)
    return Suggestion(move, cost) if after and not forecast.is_near(game, after) else None


def _for_the_elder(game: Game, errands: Errands) -> Suggestion | None:
    """Return the next step to the building that the elder asks for. A pickaxe may come first."""
    goal = elder_goals.current_goal(game)
    if not goal or (need := game.content.goals[goal].needs).measure is not Measure.BUILDING:
        return None
    # One gathering trip can serve several goals, but names only the first.
    aims = (need.of, *game.content.picks)
    ready = (step for step in errands.ready if need.of in (step.towards, step.move.subject))
    step = next(ready, None) or next((one for one in errands.forays if one.towards in aims), None)
    if step and errands.ready and errands.ready[0].move.subject in game.content.picks:
        return errands.ready[0]
    return step


def dig(game: Game, errands: Errands, shifts: int) -> Suggestion | None:
    """Suggest digging with up to `shifts`. For a material, use only as many as should find it."""
    seam, tasks = errands.seams[0] if errands.seams else Seam(DEEPER), game.save.tasks
    if seam.goal == DEEPER and (step := pick_to_go_deeper(game, errands)):
        return step
    if not sources.ground_left(game, seam.goal):
        return None
    if seam.amount:
        shifts = min(shifts, sources.shifts_for(game, seam.goal, seam.amount))
    only_fills = not shifts and tasks.goal == seam.goal
    if only_fills and not (
        danger.queue_is_short(game) and digging.can_plan_more(game, game.save.tasks.goal)
    ):
        return None
    move = Move(Verb.DIG, seam.goal, shifts)
    if seam.goal != tasks.goal and _would_imperil(game, move):
        return None
    return Suggestion(move, towards=seam.towards)


def pick_to_go_deeper(game: Game, errands: Errands) -> Suggestion | None:
    """If the shaft can go no further, return a step towards a better pickaxe."""
    if not digging.is_at_pick_limit(game):
        return None
    better = {key for key, pick in game.content.picks.items() if pick.tier > picks.tier(game)}
    steps = (*errands.ready, *errands.forays)
    return next((step for step in steps if better & {step.move.subject, step.towards}), None)


def _would_imperil(game: Game, move: Move) -> bool:
    """Whether a change of dig goal would cost too much time, by starving the wall of blocks."""
    advice, left = game.rules.advice, danger.seconds_left(game)
    gain = try_move.time_gained(game, move) if left <= advice.wary_seconds else None
    if gain is None or gain.seconds >= 0:
        return False
    only_plans_at_a_loss = not move.amount and -gain.seconds >= advice.min_gain_seconds
    return only_plans_at_a_loss or left + gain.seconds <= advice.peril_seconds


def grave(game: Game) -> Suggestion | None:
    can_recover = game.save.gravestones and hand_work.shifts_left(game)
    return Suggestion(Move(Verb.RECOVER)) if can_recover else None


def _perk(game: Game) -> Suggestion | None:
    perks = skills.offered_perks(game)
    return Suggestion(Move(Verb.PERK, perks[0])) if perks else None


def offering(game: Game) -> Suggestion | None:
    part, terms = answers.progress(game), answers.open_offering(game)
    if not (part and terms and part.left and deals.can_pay(game, terms)):
        return None
    return Suggestion(Move(Verb.OFFER, part.omen_id), terms.costs)


def spare_offering(game: Game, errands: Errands) -> Suggestion | None:
    """Suggest the chosen answer's offering (a payment), if the goods can be spared."""
    if not (step := offering(game)):
        return None
    for good, amount in step.cost.items():
        is_supply = good in (FOOD, WATER)
        spare = goods.in_stock(game, good) // 2 if is_supply else errands.spare.get(good, 0)
        if spare < amount:
            return None
    return step
