"""How the devoted scripted player responds to an omen, using only what its screen shows.

An omen is a timed event. It is scored on several kinds of work (`OmenWork`), each with a quota.
One kind is an offering, a payment of goods. `keys` are the ids that count towards a quota.
"""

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
from game.systems.stores import goods, inventory
from game.systems.works import crafts
from game.units import DAY, FOOD, WATER, Goods, multiply_goods

_DANGER_SECONDS = 2 * DAY  # With a breach of the wall this close, omens are ignored.
_MIN_SUPPLIES_LEFT = 60  # units of food, and of water
_MAX_CHAMBERS = 4  # the deepest that the player goes into the cave Black Hollow for an omen
_MAX_BATCHES_RESERVED = 20
_USUAL_WALL = "stone"  # Ordinary play builds with this, so a quota for it needs no effort.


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
    game = play.game
    for way, (keys, missing) in unmet_quotas(game).items():
        if way is OmenWork.OFFERED:
            for _ in range(missing):
                _offer(play)
        elif way is OmenWork.RAISED and _USUAL_WALL not in keys:
            _build_wall(play, keys, missing)
        elif way is OmenWork.GATHERED and (shifts := min(missing, hand_work.shifts_left(game))):
            if not gathering.why_refused(game, keys[0]):
                play.do(gathering.gather, what=keys[0], shifts=shifts)
        elif way is OmenWork.CRAFTED:
            _craft(play, keys, missing)


def prepare(game: Game, errands: Errands) -> None:
    """Add to the plan the materials to reserve, gather or dig for the omen."""
    trial = game.save.omens.trial
    for way, (keys, missing) in unmet_quotas(game).items():
        if way is OmenWork.OFFERED and trial and (terms := trials.offering(game, trial)):
            materials = game.content.materials
            errands.claim({good: n for good, n in terms.costs.items() if good in materials}, "omen")
        elif way is OmenWork.DUG:
            if in_reach := [key for key in keys if sources.ground_left(game, key)]:
                quickest = min(in_reach, key=lambda key: sources.tiles_for(game, key, 100))
                errands.seams.append(Seam(quickest, missing))
        elif way is OmenWork.RAISED and _wall_has_capacity(game) and _USUAL_WALL not in keys:
            errands.claim({keys[0]: missing}, "omen")
        elif way is OmenWork.CRAFTED and (recipes := _unlocked_recipes(game, keys)):
            batches = min(missing, _MAX_BATCHES_RESERVED)
            errands.claim(multiply_goods(game.content.recipes[recipes[0]].cost, batches), "omen")


def chambers_to_explore(game: Game, usual: int) -> int:
    _, missing = unmet_quotas(game).get(OmenWork.EXPLORED, ([], 0))
    return max(usual, min(missing, _MAX_CHAMBERS))


def leaves_supplies(game: Game, costs: Goods) -> bool:
    """Whether enough food and water would be left after paying `costs`."""
    supplies = costs.keys() & {FOOD, WATER}
    return all(goods.in_stock(game, good) - costs[good] >= _MIN_SUPPLIES_LEFT for good in supplies)


def _offer(play: Playthrough) -> None:
    game = play.game
    trial, terms = game.save.omens.trial, trials.open_offering(game)
    if trial and terms and deals.can_pay(game, terms) and leaves_supplies(game, terms.costs):
        play.do(trials.offer, key=trial.id)


def _build_wall(play: Playthrough, keys: list[str], missing: int) -> None:
    game = play.game
    for key in keys:
        capacity = walls.blocks_that_fit(game, walls.weakest_front(game), key)
        if blocks := min(missing, capacity, game.save.inventory.get(key, 0)):
            play.do(walls.raise_wall, material=key, blocks=blocks)
            missing -= blocks


def _craft(play: Playthrough, keys: list[str], missing: int) -> None:
    game, orders = play.game, play.game.save.crafts_underway
    missing -= sum(orders[key].batches for key in keys if key in orders)
    for key in _unlocked_recipes(game, keys):
        recipe = game.content.recipes[key]
        batches = inventory.times_affordable(game, recipe.cost, missing)
        if batches > 0 and crafts.has_slot_for(game, key):
            play.do(crafts.craft, name=key, amount=batches * recipe.amount)
            missing -= batches


def _unlocked_recipes(game: Game, recipes: list[str]) -> list[str]:
    return [key for key in recipes if unlocks.are_met(game, game.content.recipes[key].needs)]


def _wall_has_capacity(game: Game) -> bool:
    return walls.blocks_in(walls.weakest_front(game).layers) < walls.capacity(game)
