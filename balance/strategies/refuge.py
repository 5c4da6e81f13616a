"""How scripted players evacuate the village to the refuge, an underground shelter.

Halls are cut to make space, villagers (souls) are sent down, and sealing the door ends the game.
A breach is when the besieging monster breaks in. Too many breaches also end the game.
"""

from collections.abc import Callable
from functools import partial

from balance.playthrough import Playthrough
from game.core import Game
from game.systems.refuge import advice, door, halls
from game.systems.refuge.advice import RefugeStep
from game.systems.siege import maw

PLANNED_DAY = 100  # the game day on which a player who aims to save the most begins to evacuate
_CUTS_AHEAD_DAYS = 12  # how long before the evacuation it starts to cut halls

_ACTIONS: dict[RefugeStep, Callable[[Game], object]] = {
    RefugeStep.CUT: halls.cut,
    RefugeStep.SEND: partial(door.set_sending, on=True),
    RefugeStep.ORDER_SEALING: partial(door.set_seals_at_breach, on=True),
}


def follow_advice(play: Playthrough) -> int:
    """Take each step that the /status screen advises for the refuge, and return how many."""
    presses = 0
    while step := advice.next_step(play.game):
        play.do(_ACTIONS[step])
        presses += 1
    return presses


def evacuate_when_losing(play: Playthrough) -> None:
    """Play for days survived: evacuate only after a breach, and seal only at the last."""
    game = play.game
    if halls.is_open(game):
        play.do(door.set_seals_at_breach, on=not maw.breaches_to_spare(game))
    if game.save.maw.breaches:
        follow_advice(play)


def evacuate_on_day(play: Playthrough, first_day: int) -> None:
    """Play for villagers saved: have halls ready by `first_day`, and seal at the first breach."""
    game = play.game
    if game.run.days_survived >= first_day - _CUTS_AHEAD_DAYS:
        while advice.needs_room(game) and halls.can_cut(game):
            play.do(halls.cut)
    if game.run.days_survived >= first_day and halls.begun(game):
        play.do(door.set_sending, on=True)
        play.do(door.set_seals_at_breach, on=True)
