"""A move is one player action with its arguments, as plain data that can be planned or tried out.

A shift is one unit of the digger's energy.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

from game.core import Game
from game.systems.digger import feats, gathering, graves
from game.systems.mine import digging
from game.systems.omens import answers
from game.systems.siege import walls
from game.systems.works import building, crafts


class Verb(StrEnum):
    """Each comment gives the move's `subject` and then, if it has one, its `amount`."""

    WALL = auto()  # the material; blocks
    GATHER = auto()  # what to gather; shifts
    DIG = auto()  # what the queue is first aimed at; shifts, which may be zero
    CRAFT = auto()  # the recipe; how many
    BUILD = auto()  # the building
    REFILL = auto()  # the building to refuel
    FEAT = auto()  # the feat, a special action of the digger's class
    RECOVER = auto()  # no subject (it digs up a gravestone's goods)
    OFFER = auto()  # the omen (a timed event) to make an offering to


@dataclass(frozen=True, slots=True)
class Move:
    verb: Verb
    subject: str = ""
    amount: int = 0
    side: str | None = None  # the side of the village to wall; None means the weaker


def make(game: Game, move: Move) -> object:
    match move.verb:
        case Verb.WALL:
            return walls.raise_wall(game, move.subject, move.amount, move.side)
        case Verb.GATHER:
            return gathering.gather(game, move.subject, move.amount)
        case Verb.DIG:
            return digging.dig(game, shifts=move.amount) if move.amount else None
        case Verb.CRAFT:
            return crafts.craft(game, move.subject, move.amount)
        case Verb.BUILD:
            return building.build(game, move.subject)
        case Verb.REFILL:
            return building.refill(game, move.subject)
        case Verb.FEAT:
            return feats.perform(game)
        case Verb.RECOVER:
            return graves.recover(game)
        case Verb.OFFER:
            return answers.offer(game, move.subject)
