"""Estimates whether the wall is losing, and advises the next step for the underground refuge.

Starting is advised only once the wall is losing. A player who plans ahead saves far more villagers.
"""

from enum import Enum, auto

from game.core import Game
from game.systems.refuge import door, halls
from game.systems.siege import maw
from game.units import HP


class RefugeStep(Enum):
    CUT = auto()  # dig another hall
    SEND = auto()  # order villagers to move in, some each dawn
    ORDER_SEALING = auto()  # order the door to be sealed if the monster breaks in


def days_of_blocks(game: Game) -> int:
    """Return the days that all blocks, built or in stock, would last at today's base bite."""
    save, materials = game.save, game.content.materials
    standing = sum(layer.hp for front in save.maw.fronts for layer in front.layers) // HP
    stored = sum(materials[key].wall_hp * held for key, held in save.inventory.items())
    return (standing + stored) // sum(maw.base_bite(game, front) for front in save.maw.fronts)


def wall_is_losing(game: Game) -> bool:
    """Whether the monster is outgrowing the wall. Early on, a thin wall is only neglect."""
    rules = game.rules.refuge
    is_late = game.run.days_survived >= rules.urged_from_day
    return is_late and days_of_blocks(game) < rules.losing_days


def needs_room(game: Game) -> bool:
    """Whether villagers would have to wait for space unless the next hall is begun now."""
    refuge, rules = game.save.refuge, game.rules.refuge
    days = halls.ready_day(game) - game.run.days_survived + rules.lead_days
    coming = min(game.save.village.population, door.max_sent_per_dawn(game) * days)
    return refuge.souls + coming > halls.begun(game) * rules.hall_souls


def next_step(game: Game) -> RefugeStep | None:
    """Return the advice, if any. An order that the player has cancelled is not advised again."""
    refuge = game.save.refuge
    if not halls.is_open(game):
        return None
    is_losing = wall_is_losing(game)
    if is_losing and halls.begun(game) and refuge.is_sending is None:
        return RefugeStep.SEND
    if is_losing and refuge.is_sending and refuge.seals_at_breach is None:
        return RefugeStep.ORDER_SEALING
    is_wanted = refuge.is_sending or (is_losing and not halls.begun(game))
    return RefugeStep.CUT if is_wanted and needs_room(game) and halls.can_cut(game) else None
