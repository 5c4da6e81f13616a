"""Finds which buildings and wall materials are useful at some point of a scripted game.

A block is a unit of wall material, and a front is a side of the wall. Days are game days.
`save.machines` holds every building, whether or not it is a machine.
"""

from balance.playthrough import Player, Playthrough
from game.content import Content
from game.core import Game
from game.idle.moves import Verb
from game.idle.simulator import OfflineSimulator
from game.idle.suggestions import blocks
from game.state.copying import copy_record
from game.state.profile import Profile
from game.systems.siege import maw, walls
from game.systems.stores import survival
from game.systems.works import building
from game.units import DAY, HOUR, Goods

_DAYS_BETWEEN_CHECKS = 6
_SIMULATED_DAYS = 24  # how long a copy is left idle to test a building
_MAX_SECONDS_TO_BREACH = 10_000 * DAY


def useful_ids(player: Player, seed: int, content: Content) -> set[str]:
    """Play one game, and return the ids of the buildings and wall materials that were useful."""
    play, useful = Playthrough(player, seed, content), set[str]()
    game, next_check_day = play.game, _DAYS_BETWEEN_CHECKS
    while not game.run.is_dead and not play.is_over:
        if game.run.days_survived >= next_check_day:
            next_check_day += _DAYS_BETWEEN_CHECKS
            useful |= _useful_buildings(game, useful)
        play.stay_away()
        useful |= _best_blocks(game)
        if not game.run.is_dead:
            play.visit()
    for suggestion in play.followed:  # Its `seconds` are how long it delayed the death.
        if suggestion.move.verb is Verb.WALL and suggestion.seconds >= HOUR:
            useful.add(suggestion.move.subject)
    return useful


def _best_blocks(game: Game) -> set[str]:
    """Of the stocks that delay a breach by an hour, return the longest-lasting and the hardest."""
    front, materials = walls.weakest_front(game), game.content.materials
    delay = {
        key: walls.seconds_bought(
            game, front, key, min(held, walls.blocks_that_fit(game, front, key))
        )
        for key, held in game.save.inventory.items()
        if materials[key].wall_hp
    }
    useful = [key for key, seconds in delay.items() if seconds >= HOUR]
    if not useful:
        return set()
    return {max(useful, key=delay.__getitem__), max(useful, key=lambda k: blocks.hardness(game, k))}


def _useful_buildings(game: Game, useful: set[str]) -> set[str]:
    """Return the buildings, besides those already `useful`, that an idle game is worse without.

    Worse is dying an hour sooner, having fewer villagers, or being poorer by the buildings' price.
    """
    untried = game.save.machines.keys() - useful
    seconds, souls, wealth = _outcome_if_idle(game, None) if untried else (0, 0, 0)
    found = set()
    for key in untried:
        seconds_without, souls_without, wealth_without = _outcome_if_idle(game, key)
        price = _value(game, game.content.buildings[key].cost) * building.count_built(game, key)
        if (
            seconds >= seconds_without + HOUR
            or souls > souls_without
            or wealth >= wealth_without + price
        ):
            found.add(key)
    return found


def _outcome_if_idle(game: Game, without: str | None) -> tuple[int, int, int]:
    """Leave a copy idle. Return its seconds to death, final population and final stock's value.

    `without` is a building to remove first. A death after the simulated days is an estimate.
    """
    copy = Game(copy_record(game.save), Profile(), game.content)
    if without:
        building.abandon(copy, without)
        survival.spill(copy)
    seconds = OfflineSimulator(copy).simulate(_SIMULATED_DAYS * DAY).elapsed_seconds
    if not copy.run.is_dead:
        seconds += maw.seconds_to_breach(copy, walls.weakest_front(copy), _MAX_SECONDS_TO_BREACH)
    return seconds, copy.save.village.population, _value(copy, copy.save.inventory)


def _value(game: Game, goods: Goods) -> int:
    return sum(game.content.materials[key].value * amount for key, amount in goods.items())
