"""How the devoted scripted player responds to an omen, using only what its screen shows.

An omen is a timed event. It is scored on work of several kinds (`Way`s), each with a quota.
"""

from functools import partial

from balance.playthrough import Playthrough
from balance.strategies import wall
from game.content import table_index
from game.core import Game
from game.idle.suggestions import sources
from game.idle.suggestions.steps_to_goal import Errands, Seam
from game.state.siege import OmenWork
from game.systems import unlocks
from game.systems.digger import gathering, hand_work
from game.systems.effects import deals
from game.systems.omens import trials
from game.systems.siege import walls
from game.systems.stores import goods
from game.systems.works import crafts
from game.units import DAY, FOOD, WATER, multiply_goods

_DANGER_SECONDS = 2 * DAY
_MIN_SUPPLIES_LEFT = 60
_MAX_CHAMBERS = 4


def unmet_quotas(game: Game) -> dict[OmenWork, tuple[list[str], int]]:
    """Map each kind of work below its quota to the ids that count, and the amount missing.

    Empty while the wall is about to fall, since the wall then comes first.
    """
    trial = game.save.omens.trial
    if trial is None or wall.falls_within(game, _DANGER_SECONDS):
        return {}
    return {
        part.way: (
            table_index.ids_counted(game.content, part.way, part.answer),
            part.aim - part.done,
        )
        for part in trials.progress(game, trial)
        if part.done < part.aim
    }


def answer(play: Playthrough) -> None:
    """Do all the omen's work that can be done right now."""
    game = play.game
    for way, (keys, missing) in unmet_quotas(game).items():
        if way is OmenWork.OFFERED:
            for _ in range(missing):
                _offer(play)
        elif way is OmenWork.RAISED and len(keys) < len(game.content.materials):
            _build_wall(play, keys, missing)
        elif way is OmenWork.GATHERED and (shifts := min(missing, hand_work.shifts_left(game))):
            if not gathering.why_refused(game, keys[0]):
                play.do(partial(gathering.gather, what=keys[0], shifts=shifts))
        elif way is OmenWork.CRAFTED:
            _craft(play, keys, missing)


def prepare(game: Game, errands: Errands) -> None:
    """Add to the plan the materials to reserve, gather or dig for the omen."""
    for way, (keys, missing) in unmet_quotas(game).items():
        trial = game.save.omens.trial
        if way is OmenWork.OFFERED and trial and (terms := trials.offering(game, trial)):
            materials = game.content.materials
            errands.claim({good: n for good, n in terms.costs.items() if good in materials}, "omen")
        elif way is OmenWork.DUG and (
            in_reach := [k for k in keys if sources.ground_left(game, k)]
        ):
            errands.seams.append(Seam(_quickest_to_dig(game, in_reach), missing))
        elif (
            way is OmenWork.RAISED
            and _wall_has_capacity(game)
            and (key := _material_to_fetch(keys))
        ):
            errands.claim({key: missing}, "omen")
        elif way is OmenWork.CRAFTED and (recipes := _unlocked(game, keys)):
            errands.claim(
                multiply_goods(game.content.recipes[recipes[0]].cost, min(missing, 20)), "omen"
            )


def chambers_to_explore(game: Game, usual: int) -> int:
    _, missing = unmet_quotas(game).get(OmenWork.EXPLORED, ([], 0))
    return max(usual, min(missing, _MAX_CHAMBERS))


def _offer(play: Playthrough) -> None:
    game = play.game
    trial, terms = game.save.omens.trial, trials.open_offering(game)
    if not (trial and terms and deals.can_pay(game, terms)):
        return
    supplies = [(good, terms.costs[good]) for good in (FOOD, WATER) if good in terms.costs]
    if all(goods.in_stock(game, good) - cost >= _MIN_SUPPLIES_LEFT for good, cost in supplies):
        play.do(partial(trials.offer, key=trial.id))


def _build_wall(play: Playthrough, keys: list[str], missing: int) -> None:
    game = play.game
    if key := _material_to_fetch(keys):
        for each in dict.fromkeys([key, *keys]):
            capacity = walls.blocks_that_fit(game, walls.weakest_front(game), each)
            if blocks := min(missing, capacity, game.save.inventory.get(each, 0)):
                play.do(partial(walls.raise_wall, material=each, blocks=blocks))
                missing -= blocks


def _craft(play: Playthrough, keys: list[str], missing: int) -> None:
    game, orders = play.game, play.game.save.crafts_underway
    missing -= sum(orders[key].batches for key in keys if key in orders)
    for key in _unlocked(game, keys):
        recipe = game.content.recipes[key]
        batches = min(
            missing, *(goods.in_stock(game, good) // n for good, n in recipe.cost.items())
        )
        if batches > 0 and crafts.has_slot_for(game, key):
            play.do(partial(crafts.craft, name=key, amount=batches * recipe.amount))
            missing -= batches


def _unlocked(game: Game, recipes: list[str]) -> list[str]:
    return [key for key in recipes if unlocks.are_met(game, game.content.recipes[key].needs)]


def _wall_has_capacity(game: Game) -> bool:
    return walls.blocks_in(walls.weakest_front(game).layers) < walls.capacity(game)


def _material_to_fetch(keys: list[str]) -> str | None:
    """Return None if stone counts, since ordinary digging already brings it to the wall."""
    return None if "stone" in keys else keys[0]


def _quickest_to_dig(game: Game, keys: list[str]) -> str:
    return min(keys, key=lambda key: sources.tiles_for(game, key, 100))
