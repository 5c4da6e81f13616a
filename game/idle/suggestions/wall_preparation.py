"""When no one press buys much against the Maw: the step before one that will. It shows no time."""

from dataclasses import replace

from game.core import Game
from game.grid import STRATUM_ROWS
from game.idle import try_move
from game.idle.moves import THE_WALL, Move, Suggestion, Verb
from game.idle.suggestions import blocks, danger, growing, remedies, sources
from game.idle.suggestions.steps_to_goal import Errands
from game.state.digger import DEEPER
from game.systems.digger import hand_work

_TRIALS = 2


def step(game: Game, errands: Errands) -> Suggestion | None:
    pick = next((step for step in errands.ready if step.move.subject in game.content.picks), None)
    if pick and not game.save.picks:
        return pick
    return (
        _first_of_two_fronts(game, errands)
        or (None if game.save.tasks.tiles else _quarry(game, errands))
        or growing.grave(game)
        or next((step for step in errands.ready if step.towards == THE_WALL), None)
        or _rocks(game, errands)
        or _quarry(game, errands)
    )


def _first_of_two_fronts(game: Game, errands: Errands) -> Suggestion | None:
    """While the fronts are level, wall on one buys nothing until the other has its share."""
    if len(game.save.maw.fronts) == 1:
        return None
    meant = blocks.meant_for_the_wall(game)
    halves = {key: held // 2 for key, held in errands.spare.items() if key in meant}
    options = sorted(remedies.raising(game, halves), key=lambda r: -r.hope)
    for best in options[:_TRIALS]:
        gain = try_move.time_gained(game, best.move, best.move)
        if gain and gain.seconds >= game.rules.advice.min_gain_seconds:
            return Suggestion(best.move, best.cost, towards=THE_WALL)
    return None


def _rocks(game: Game, errands: Errands) -> Suggestion | None:
    """Until the shaft is through the soil, surface rocks make the better wall."""
    if game.run.depth_reached >= STRATUM_ROWS:
        return None
    for key, forage in game.content.forage.items():
        if forage.finite and (worked := sources.useful_shifts(game, key, _shifts(game, errands))):
            return Suggestion(Move(Verb.GATHER, key, worked), towards=THE_WALL)
    return None


def _quarry(game: Game, errands: Errands) -> Suggestion | None:
    """Any digging brings up blocks, so out of peril the queue goes where growth would send it."""
    shifts, tasks = _shifts(game, errands), game.save.tasks
    if not danger.is_pressed(game):
        digging = growing.dig(game, errands, shifts)
        return digging and replace(digging, towards=digging.towards or THE_WALL)
    is_rock = tasks.goal in game.rules.walls.plain_materials
    goal = tasks.goal if is_rock and sources.ground_left(game, tasks.goal) else DEEPER
    if (shifts or not tasks.tiles) and sources.ground_left(game, goal):
        return Suggestion(Move(Verb.DIG, goal, shifts), towards=THE_WALL)
    return None


def _shifts(game: Game, errands: Errands) -> int:
    """Out of peril, those that the next building needs are left for it."""
    shifts = hand_work.shifts_left(game)
    kept = 0 if danger.is_pressed(game) else sum(foray.move.amount for foray in errands.forays)
    return min(shifts, max(1, shifts - kept))
