"""Changes to the village's population. A soul is a villager."""

from game.core import Game
from game.state.events import EventKind
from game.systems import scale
from game.systems.digger import skills
from game.systems.stores import inventory
from game.units import Goods, add_into


def join(game: Game, count: int) -> None:
    village, rules = game.save.village, game.rules.village
    village.population += count
    game.tally.villagers_joined += count
    living = village.population + game.save.refuge.souls
    if living <= village.peak:
        return
    # Only a new peak earns XP and rewards, so shrinking and regrowing earns nothing.
    skills.earn(game, "stewardship", (living - village.peak) * game.rules.skills.birth_xp)
    every = rules.milestone_souls
    for number in range(village.peak // every + 1, living // every + 1):
        game.emit(EventKind.MILESTONE, amount=number * every)
        reward = milestone_reward(game, number)
        add_into(game.tally.given, reward)
        for material, amount in reward.items():
            inventory.gain(game, material, amount)
    village.peak = living


def milestone_reward(game: Game, nth: int) -> Goods:
    rules = game.rules.village
    return scale.lots_to_goods(game.content, nth * rules.milestone_days, rules.milestone_gives)


def leave(game: Game, count: int) -> None:
    game.save.village.population -= count
    game.tally.villagers_left += count


def die(game: Game, cause: EventKind, count: int, origin: str = "") -> int:
    """Kill up to `count` villagers and return how many. `origin` is the id of what killed them."""
    village = game.save.village
    if count := min(count, village.population):
        village.population -= count
        game.emit(cause, origin, count)
    return count


def send_off_successor(game: Game) -> None:
    """Take from the village the one who becomes the next digger (the player's character)."""
    leave(game, 1)
    game.save.village.change = 0  # Do not show the new digger the last dawn's births or losses.
