"""Whether each building and each wall material is worth having at some point of a line."""

from game.balance.playthrough import Player, Playthrough
from game.content import Content
from game.core import Game
from game.idle.moves import Verb
from game.idle.simulator import OfflineSimulator
from game.idle.suggestions import blocks
from game.state.codec import copy_run
from game.state.profile import Profile
from game.systems.siege import maw, walls
from game.systems.stores import survival
from game.systems.works import building
from game.units import DAY, HOUR, Goods

_EVERY_DAYS = 6
_TRIAL_DAYS = 24
_FAR = 10_000 * DAY


def proven(player: Player, seed: int, content: Content) -> set[str]:
    """The ids of those that proved their worth in this line."""
    play, shown, trial_day = Playthrough(player, seed, content), set[str](), _EVERY_DAYS
    game = play.game
    while not game.run.is_dead and not play.is_over:
        if game.run.days_survived >= trial_day:
            trial_day += _EVERY_DAYS
            shown |= _missed_buildings(game, shown)
        play.stay_away()
        shown |= _best_blocks(game)
        if not game.run.is_dead:
            play.visit()
    walled = [step for step in play.followed if step.move.verb is Verb.WALL]
    return shown | {step.move.subject for step in walled if step.seconds >= HOUR}


def _best_blocks(game: Game) -> set[str]:
    """Of what is held and would buy an hour: the hardest block, and the one that buys most."""
    front, materials = walls.weakest_front(game), game.content.materials
    bought = {
        key: walls.seconds_bought(game, front, key, min(held, walls.room_for(game, front, key)))
        for key, held in game.save.inventory.items()
        if materials[key].wall_hp
    }
    useful = [key for key, seconds in bought.items() if seconds >= HOUR]
    if not useful:
        return set()
    return {
        max(useful, key=bought.__getitem__),
        max(useful, key=lambda k: blocks.hardness(game, k)),
    }


def _missed_buildings(game: Game, shown: set[str]) -> set[str]:
    """Without one, a village left alone lasts less, is smaller, or is poorer by its price."""
    untried = game.save.machines.keys() - shown
    seconds, souls, wealth = _left_alone(game, None) if untried else (0, 0, 0)
    missed = set()
    for key in untried:
        seconds_without, souls_without, wealth_without = _left_alone(game, key)
        price = _value(game, game.content.buildings[key].cost) * building.standing(game, key)
        if (
            seconds >= seconds_without + HOUR
            or souls > souls_without
            or wealth >= wealth_without + price
        ):
            missed.add(key)
    return missed


def _left_alone(game: Game, without: str | None) -> tuple[int, int, int]:
    """On a copy: the seconds that it would last, its souls and the worth of its stores."""
    trial = Game(copy_run(game.save), Profile(), game.content)
    if without:
        building.abandon(trial, without)
        survival.spill(trial)
    seconds = OfflineSimulator(trial).simulate(_TRIAL_DAYS * DAY).elapsed_seconds
    if not trial.run.is_dead:
        seconds += maw.seconds_to_breach(trial, walls.weakest_front(trial), _FAR)
    return seconds, trial.save.village.population, _value(trial, trial.save.inventory)


def _value(game: Game, goods: Goods) -> int:
    return sum(game.content.materials[key].value * amount for key, amount in goods.items())
