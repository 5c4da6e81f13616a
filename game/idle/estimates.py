"""What an action should do to the forecast, worked out without running the simulator."""

from game.core import Game
from game.grid import STRATUM_TILES
from game.state.sections import Front
from game.systems.siege import maw, walls
from game.units import DAY, WHOLE, Goods, scaled

_Growth = tuple[int, int, int]
"""The Maw's whole bite, the days that it is behind, and the day."""


class WallEstimate:
    """New wall goes up on the village side, so it is eaten last, by a Maw that has grown."""

    def __init__(self, game: Game, front: Front) -> None:
        self._game, self._front = game, front
        self._growth = game.save.maw.bite, game.save.maw.days_behind, game.run.days_survived
        for _ in range(_dawns_left(game)):
            self._growth = self._next_day(self._growth)

    def seconds(self, material: str, blocks: int) -> int:
        """How much longer the front would hold with these blocks."""
        game, rules = self._game, self._game.rules.maw
        hp, growth = blocks * walls.block_hp(game, material), self._growth
        appetite, seconds = maw.appetite(game, material), 0
        while hp > (rate := appetite * self._share(growth[0])) * DAY:
            hp, seconds, growth = hp - rate * DAY, seconds + DAY, self._next_day(growth)
            learned = appetite + scaled(rules.learning, game.mods.familiarity)
            appetite = min(learned, WHOLE + rules.most_familiar)
        return seconds + hp // rate

    def _share(self, bite: int) -> int:
        """Of the whole bite, what falls on this front."""
        return bite * maw.bite(self._game, self._front) // self._game.save.maw.bite

    def _next_day(self, growth: _Growth) -> _Growth:
        bite, behind, day = growth
        return *maw.grown(self._game, bite, behind, day + 1), day + 1


class OrdersEstimate:
    """What the villagers will raise by themselves before the forecast ends."""

    def __init__(self, game: Game) -> None:
        orders, dawns = game.save.standing_orders, _dawns_left(game)
        self._plans: dict[str, tuple[int, int]] = {}  # blocks above the reserve, and the labour
        if not (orders.unlocked and dawns):
            return
        coming, labour = _coming(game, dawns), walls.labour(game) * dawns
        for key in walls.hardest_first(game, orders.materials):
            spare = game.save.inventory.get(key, 0) + coming.get(key, 0) - orders.reserve
            self._plans[key] = spare, labour
            labour = max(0, labour - max(0, spare))

    def added(self, material: str, blocks: int) -> int:
        """Of blocks raised by hand now, those that the wall would not have had anyway.

        Even the reserve adds nothing if the queue will fill it again at the villagers' expense.
        """
        spare, labour = self._plans.get(material, (0, 0))
        return blocks + min(labour, max(0, spare - blocks)) - min(labour, max(0, spare))


def _dawns_left(game: Game) -> int:
    clock, forecast = game.save.clock, game.save.forecast
    end = forecast.horizon if forecast.death_at is None else forecast.death_at
    return max(0, clock.day_seconds + end - clock.seconds) // DAY


def _coming(game: Game, dawns: int) -> Goods:
    """What the queue and the machines should bring by the last dawn. No hidden tile is read."""
    save, content = game.save, game.content
    seconds, coming = dawns * DAY - save.clock.day_seconds, dict[str, int]()
    if positions := save.tasks.positions:
        empty_at = save.forecast.queue_empty_at
        work = empty_at - save.clock.seconds if empty_at else game.rules.digging.queue_seconds
        tiles = len(positions) * seconds // max(seconds, work)
        mix = list(content.strata.values())[positions[tiles // 2] // STRATUM_TILES].mix
        whole = sum(mix.values()) * WHOLE
        for key, weight in mix.items():
            coming[key] = tiles * weight * content.materials[key].per_tile // whole
    idle = scaled(seconds, game.rules.time.idle_mult)
    for key, machine in save.machines.items():
        entry = content.buildings[key]
        for good, amount in entry.makes.items():
            if good in save.standing_orders.materials:
                made = amount * machine.working * idle // entry.load_seconds
                coming[good] = coming.get(good, 0) + made
    return coming
