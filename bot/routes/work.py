"""Routes (what a button means) for everyday work: digging, gathering, walls, crafts and buildings.

A shift is one unit of the player's energy, which comes back with time. A `Quoted` route acts only
if its `terms` are as they were when its button was drawn. In a route made by a slash command, an
option that was left out is None. `hash_position` is the index of the terms' hash among the encoded
fields. Old buttons have it there, so a field that was added later comes after the hash.
"""

from bot.routes import Quoted, Route, hash_terms
from game.content import Content
from game.core import Game
from game.idle.moves import Move, Verb
from game.lookup import resolve
from game.systems.digger import hand_work
from game.systems.siege import walls
from game.systems.stores import goods
from game.systems.works import building, crafts


class Work(Route):
    """Do all the chores. It names no price, so a button of any age does those of the present."""


class Brace(Route):
    """Do the chores that put off the death, at the cost of growth."""

    by_command: bool = False  # A button works only while the death is near, and /work at any time.


class Dig(Quoted):
    goal: str | None = None  # "deeper", or a material to dig towards.
    tiles: int | None = None  # How many more tiles to queue.
    shifts: int | None = None
    hash_position = 3

    def terms(self, game: Game) -> object:
        """Return how many shifts a press would spend."""
        return min(1 if self.shifts is None else self.shifts, hand_work.shifts_left(game))


class ReleaseGoal(Route):
    """Give up the dig goal that the player chose, so that Work chooses again."""


class PlanDig(Route):
    """Fill the dig queue with tiles that lead to a goal, without spending a shift."""

    goal: str


class DigQueue(Route):
    page: int = 0  # The page of the queue to show.


class TrimQueue(Quoted):
    tiles: int | None = None  # How many to drop from the end. None clears the queue.
    hash_position = 1

    def terms(self, game: Game) -> object:
        # Only the last tile counts: the start of the queue changes all the time as it is dug.
        return game.save.tasks.positions[-1:]


class Gather(Quoted):
    what: str | None = None  # Food, water, wood or rocks.
    shifts: int | None = None
    hash_position = 2

    def terms(self, game: Game) -> object:
        # With no shift left, a button for one shift stays valid, so that the player gets the
        # refusal that says when the next shift comes.
        return min(self.shifts or 1, hand_work.shifts_left(game) or 1)


class RaiseWall(Quoted):
    material: str | None = None
    blocks: int | None = None
    side: str | None = None  # "east" or "west". None means the weaker side.
    hash_position = 3

    def terms(self, game: Game) -> object:
        """Return how many of the chosen blocks would go up, and whether they displace others."""
        if self.material not in game.content.materials or not self.blocks:
            return None
        named = [front for front in game.save.maw.fronts if front.side == self.side]
        front = named[0] if named else walls.weakest_front(game)
        blocks = min(self.blocks, walls.blocks_that_fit(game, front, self.material))
        return blocks, walls.blocks_in(front.layers) + blocks > walls.capacity(game)

    def life_extending_move(self) -> Move | None:
        """Return the move that screens simulate, to see if it delays the character's death."""
        if self.material and self.blocks:
            return Move(Verb.WALL, self.material, self.blocks, self.side)
        return None


class OrderMaterials(Route):
    """The standing orders' materials: choose what villagers build wall from by themselves."""

    selected: tuple[str, ...] = ()  # The material ids that are ticked in the checklist.
    # The same choice as a bit mask over the materials table, for a button: ids would not fit.
    material_bits: int = 0
    table_hash: str = ""  # Of that table's ids. A row that is added or removed moves the bits.

    def is_outdated(self, content: Content) -> bool:
        return bool(self.material_bits) and self.table_hash != hash_terms([*content.materials])

    def materials(self, game: Game) -> list[str]:
        table = enumerate(game.content.materials)
        return [*self.selected, *(key for bit, key in table if self.material_bits >> bit & 1)]

    def shortened(self, game: Game) -> Route:
        chosen, table = self.materials(game), enumerate(game.content.materials)
        bits = sum(1 << bit for bit, key in table if key in chosen)
        return OrderMaterials((), bits, hash_terms([*game.content.materials]))


class OrderReserve(Route):
    reserve: int  # The standing orders' new reserve: how many of each material they leave unused.


class OpenRecipe(Route):
    recipe: str


class OrderCraft(Quoted):
    recipe: str
    amount: int | None = None  # Items, rounded up to whole batches. None means one batch.
    hash_position = 2

    def terms(self, game: Game) -> object:
        key = resolve(self.recipe, game.content.recipes)
        return game.content.recipes[key].cost, crafts.batch_yield(game, key)


class OpenBuilding(Route):
    building: str


class PutUp(Quoted):
    building: str  # The building to construct.
    hash_position = 1

    def terms(self, game: Game) -> object:
        key = resolve(self.building, game.content.buildings)
        return building.count_built(game, key), building.price(game, key)


class FillTank(Quoted):
    """Refill a machine with the goods that it consumes."""

    building: str | None = None  # None means every machine that is switched on.
    hash_position = 1

    def terms(self, game: Game) -> object:
        """Return the goods needed to fill the tanks, and how many of them the player lacks."""
        machines = game.save.machines
        if self.building:
            keys = [self.building] if self.building in machines else []
        else:
            keys = [key for key, machine in machines.items() if machine.on]
        price = building.refill_price(game, keys)
        return price, goods.lacking(game, price)


class SwitchMachine(Route):
    building: str
    on: bool
