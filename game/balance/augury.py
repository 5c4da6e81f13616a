"""How a player who plans well answers an omen. It reads only what the omen's page shows."""

from functools import partial

from game.balance import masonry
from game.balance.playthrough import Playthrough
from game.content import census
from game.core import Game
from game.idle.suggestions import sources
from game.idle.suggestions.errands import Errands, Seam
from game.state.omens import Way
from game.systems import unlocks
from game.systems.digger import gathering, hands
from game.systems.effects import deals
from game.systems.omens import trials
from game.systems.siege import walls
from game.systems.stores import goods
from game.systems.works import crafts
from game.units import DAY, FOOD, WATER, times

_PERIL_SECONDS = 2 * DAY
_LEFT_IN_STORE = 60
_DEEPEST_TRIP = 4


def wanting(game: Game) -> dict[Way, tuple[list[str], int]]:
    """For each answer that is short of its aim: what counts, and how much more is needed.

    Nothing, while the wall needs every hand.
    """
    trial = game.save.omens.trial
    if trial is None or masonry.is_within(game, _PERIL_SECONDS):
        return {}
    return {
        part.way: (census.counted(game.content, part.way, part.answer), part.aim - part.done)
        for part in trials.progress(game, trial)
        if part.done < part.aim
    }


def answer(play: Playthrough) -> None:
    """All that can be done at once."""
    game = play.game
    for way, (keys, short) in wanting(game).items():
        if way is Way.OFFERED:
            for _ in range(short):
                _offer(play)
        elif way is Way.RAISED and len(keys) < len(game.content.materials):
            _raise(play, keys, short)
        elif way is Way.GATHERED and (shifts := min(short, hands.shifts(game))):
            if not gathering.obstacle(game, keys[0]):
                play.do(partial(gathering.gather, what=keys[0], shifts=shifts))
        elif way is Way.CRAFTED:
            _craft(play, keys, short)


def prepare(game: Game, errands: Errands) -> None:
    """Set aside, gather or dig for what the answers need."""
    for way, (keys, short) in wanting(game).items():
        trial = game.save.omens.trial
        if way is Way.OFFERED and trial and (terms := trials.offering(game, trial)):
            materials = game.content.materials
            errands.claim({good: n for good, n in terms.costs.items() if good in materials}, "omen")
        elif way is Way.DUG and (in_reach := [k for k in keys if sources.ground_left(game, k)]):
            errands.seams.append(Seam(_best_to_dig(game, in_reach), short))
        elif way is Way.RAISED and _has_room(game) and (key := _to_fetch(keys)):
            errands.claim({key: short}, "omen")
        elif way is Way.CRAFTED and (recipes := _open(game, keys)):
            errands.claim(times(game.content.recipes[recipes[0]].cost, min(short, 20)), "omen")


def chambers(game: Game, usual: int) -> int:
    _, short = wanting(game).get(Way.EXPLORED, ([], 0))
    return max(usual, min(short, _DEEPEST_TRIP))


def _offer(play: Playthrough) -> None:
    game = play.game
    trial, terms = game.save.omens.trial, trials.open_offering(game)
    if not (trial and terms and deals.can_pay(game, terms)):
        return
    supplies = [(good, terms.costs[good]) for good in (FOOD, WATER) if good in terms.costs]
    if all(goods.held(game, good) - cost >= _LEFT_IN_STORE for good, cost in supplies):
        play.do(partial(trials.offer, key=trial.id))


def _raise(play: Playthrough, keys: list[str], short: int) -> None:
    game = play.game
    if key := _to_fetch(keys):
        for each in dict.fromkeys([key, *keys]):
            room = walls.room_for(game, walls.weakest_front(game), each)
            if blocks := min(short, room, game.save.inventory.get(each, 0)):
                play.do(partial(walls.raise_wall, material=each, blocks=blocks))
                short -= blocks


def _craft(play: Playthrough, keys: list[str], short: int) -> None:
    game, orders = play.game, play.game.save.crafts_underway
    short -= sum(orders[key].batches for key in keys if key in orders)
    for key in _open(game, keys):
        recipe = game.content.recipes[key]
        batches = min(short, *(goods.held(game, good) // n for good, n in recipe.cost.items()))
        if batches > 0 and crafts.has_room_for(game, key):
            play.do(partial(crafts.craft, name=key, amount=batches * recipe.amount))
            short -= batches


def _open(game: Game, recipes: list[str]) -> list[str]:
    return [key for key in recipes if unlocks.are_met(game, game.content.recipes[key].needs)]


def _has_room(game: Game) -> bool:
    return walls.blocks_in(walls.weakest_front(game).layers) < walls.capacity(game)


def _to_fetch(keys: list[str]) -> str | None:
    """What has to be sent for. Stone comes up by itself, and goes into the wall anyway."""
    return None if "stone" in keys else keys[0]


def _best_to_dig(game: Game, keys: list[str]) -> str:
    """The quickest to find."""
    return min(keys, key=lambda key: sources.tiles_for(game, key, 100))
