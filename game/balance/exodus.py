"""How the scripted players use the refuge."""

from collections.abc import Callable
from functools import partial

from game.balance.playthrough import Playthrough
from game.core import Game
from game.systems.refuge import counsel, door, halls
from game.systems.refuge.counsel import Step
from game.systems.siege import maw

PLANNED_DAY = 100
"""When one who plays for souls begins: what a veteran has learned of their own lines."""

_CUTS_AHEAD_DAYS = 12

_ACTIONS: dict[Step, Callable[[Game], object]] = {
    Step.CUT: halls.cut,
    Step.SEND: partial(door.send_down, on=True),
    Step.ORDER_SEALING: partial(door.seal_at_breach, on=True),
}


def as_urged(play: Playthrough) -> None:
    """The panel's first button, for as long as it is the refuge's."""
    while step := counsel.next_step(play.game):
        play.manager.act(_ACTIONS[step])


def for_days(play: Playthrough) -> None:
    """Nobody goes down until the wall is losing, and the door is open until the last breach."""
    game = play.game
    if halls.is_open(game):
        play.do(partial(door.seal_at_breach, on=not maw.breaches_to_spare(game)))
        while step := counsel.next_step(game):
            play.do(_ACTIONS[step])


def for_souls(play: Playthrough, first_day: int) -> None:
    """Room is ready for that day, and the door is sealed at the first breach."""
    game = play.game
    if game.run.days_survived >= first_day - _CUTS_AHEAD_DAYS:
        while counsel.needs_room(game) and halls.can_cut(game):
            play.do(halls.cut)
    if game.run.days_survived >= first_day and halls.begun(game):
        play.do(_ACTIONS[Step.SEND])
        play.do(_ACTIONS[Step.ORDER_SEALING])
