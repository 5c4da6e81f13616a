"""Work and Brace: the two presses that each do a whole visit's chores.

Work keeps the village growing. Brace gives up growth, and puts everything into lasting.

A routine has no rules of its own. It makes a plan from what the player can see, makes the first
move that any chore proposes, through the game's own action, and plans again. It ends when no chore
proposes anything, so a routine that has just run has nothing left to do.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from game.core import Game
from game.idle import moves
from game.idle.moves import Move, Verb
from game.refusals import Refusal
from game.routine import mine, upkeep, wall, wants
from game.routine.plan import Plan
from game.systems import days

Chore = Callable[[Game, Plan], Iterator[Move]]


@dataclass(frozen=True, slots=True)
class Routine:
    make_plan: Callable[[Game], Plan]
    chores: tuple[Chore, ...]  # most urgent first


def _wanted(_: Game, plan: Plan) -> Iterator[Move]:
    yield from plan.ready
    yield from plan.to_gather


WORK = Routine(
    wants.for_work,
    (
        upkeep.grave,
        upkeep.repairs,
        upkeep.provisions,
        upkeep.expiring_feat,
        _wanted,
        mine.shifts_and_queue,
        wall.refine,
        wall.raise_spare_blocks,
    ),
)
BRACE = Routine(
    wants.for_brace,
    (
        upkeep.repairs,
        upkeep.provisions,
        upkeep.grave,
        upkeep.feat_against_a_breach,
        _wanted,
        upkeep.provisions_to_last,
        mine.shifts_and_queue,
        wall.raise_all_blocks,
    ),
)


def work(game: Game) -> list[Move]:
    return carry_out(game, WORK)


def brace(game: Game) -> list[Move]:
    game.require_started()
    return carry_out(game, BRACE)


def preview(game: Game, routine: Routine) -> list[Move]:
    """Return the moves that are proposed now. Later ones depend on loot, so they are not known."""
    return (
        []
        if game.save.clock.is_paused
        else list(_proposals(game, routine, routine.make_plan(game)))
    )


def saving_for(game: Game) -> str:
    """Return the id of the building or pickaxe that Work is saving up for, or ""."""
    return WORK.make_plan(game).saving_for


def carry_out(game: Game, routine: Routine) -> list[Move]:
    """Do every chore, and return the moves that were made."""
    game.require_active()
    taken: list[Move] = []
    refused: list[Move] = []
    while True:
        plan = routine.make_plan(game)
        move = next((each for each in _proposals(game, routine, plan) if each not in refused), None)
        if move is None:
            break
        try:
            _make(game, plan, move)
            taken.append(move)
        except Refusal:  # It changed nothing, so the other chores can still be done.
            refused.append(move)
    if taken:  # What is wanted has changed.
        mine.aim_queue(game, plan)
    return taken


def _proposals(game: Game, routine: Routine, plan: Plan) -> Iterator[Move]:
    for chore in routine.chores:
        yield from chore(game, plan)


def _make(game: Game, plan: Plan, move: Move) -> None:
    if move.verb is Verb.DIG:
        mine.aim_queue(game, plan)
    moves.make(game, move)
    days.after_action(game)
