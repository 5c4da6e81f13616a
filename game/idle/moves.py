"""A move is one player action with its arguments, as plain data that a button can carry.

A shift is one unit of the digger's energy. The Maw is the monster that eats the wall.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from game.core import Game
from game.systems.digger import feats, gathering, graves, hand_work, skills
from game.systems.mine import digging
from game.systems.omens import answers
from game.systems.siege import walls
from game.systems.works import building, crafts
from game.units import Goods

THE_WALL, THE_FIRES = "wall", "fires"
"""The values of `Suggestion.towards` that mean wall blocks and fuel."""


class Verb(StrEnum):
    """Each comment gives the move's `subject` and then, if it has one, its `amount`."""

    WALL = auto()  # the material; blocks
    GATHER = auto()  # what to gather; shifts
    DIG = auto()  # the material to seek, or "deeper"; shifts, or zero to plan only
    CRAFT = auto()  # the recipe; how many
    BUILD = auto()  # the building
    REFILL = auto()  # the building to refuel
    PERK = auto()  # the perk
    FEAT = auto()  # the feat, a special action of the digger's class
    RECOVER = auto()  # no subject (it digs up a gravestone's goods)
    OFFER = auto()  # the omen (a timed event) to make an offering to


@dataclass(frozen=True, slots=True)
class Move:
    verb: Verb
    subject: str = ""
    amount: int = 0
    side: str | None = None  # the side of the village to wall; None means the weaker


@dataclass(frozen=True, slots=True)
class Suggestion:
    move: Move
    cost: Goods = field(default_factory=dict)  # the goods that the move spends
    seconds: int = 0  # how much the move delays the digger's death; zero if none or unknown
    at_least: bool = False  # no death is forecast after the move, so the delay may be longer
    towards: str = ""  # the building or recipe that the move leads to, `THE_WALL` or `THE_FIRES`


def make(game: Game, move: Move) -> object:
    match move.verb:
        case Verb.WALL:
            return walls.raise_wall(game, move.subject, move.amount, move.side)
        case Verb.GATHER:
            return gathering.gather(game, move.subject, move.amount)
        case Verb.DIG if move.amount:
            return digging.dig(game, move.subject, shifts=move.amount)
        case Verb.DIG:
            return digging.plan(game, move.subject)
        case Verb.CRAFT:
            return crafts.craft(game, move.subject, move.amount)
        case Verb.BUILD:
            return building.build(game, move.subject)
        case Verb.REFILL:
            return building.refill(game, move.subject)
        case Verb.PERK:
            return skills.choose_perk(game, move.subject)
        case Verb.FEAT:
            return feats.perform(game)
        case Verb.RECOVER:
            return graves.recover(game)
        case Verb.OFFER:
            return answers.offer(game, move.subject)


def draws_a_surge(game: Game, move: Move) -> bool:
    """Whether the move spends enough work shifts to provoke the Maw into an extra bite."""
    match move.verb:
        case Verb.DIG | Verb.GATHER:
            shifts = move.amount
        case Verb.OFFER if terms := answers.open_offering(game):
            shifts = terms.deal.shifts
        case Verb.FEAT if ready := feats.usable(game):
            shifts = ready[1].deal.shifts
        case _:
            shifts = int(move.verb is Verb.RECOVER)
    return hand_work.draws_surges(game) and hand_work.shifts_to_surge(game) <= shifts
