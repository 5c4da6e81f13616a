"""What an action should do to the forecast, worked out without running the simulator."""

from game.core import Game
from game.state.sections import Front
from game.systems import maw, walls
from game.units import DAY, WHOLE, scaled


class WallEstimate:
    """New wall goes up on the village side, so it is eaten last, by a Maw that has grown."""

    def __init__(self, game: Game, front: Front) -> None:
        self._game, self._front = game, front
        clock, forecast = game.save.clock, game.save.forecast
        left = (
            forecast.horizon if forecast.death_at is None else forecast.death_at
        ) - clock.seconds
        self._bite = game.save.maw.bite
        for _ in range((clock.day_seconds + left) // DAY):
            self._bite = self._grown(self._bite)

    def seconds(self, material: str, blocks: int) -> int:
        """How much longer the front would hold with these blocks."""
        game, rules = self._game, self._game.rules.maw
        hp, bite = blocks * walls.block_hp(game, material), self._bite
        appetite, seconds = maw.appetite(game, material), 0
        while hp > (rate := appetite * self._share(bite)) * DAY:
            hp, seconds, bite = hp - rate * DAY, seconds + DAY, self._grown(bite)
            learned = appetite + scaled(rules.learning, game.mods.familiarity)
            appetite = min(learned, WHOLE + rules.most_familiar)
        return seconds + hp // rate

    def is_a_ceiling(self, material: str) -> bool:
        """Under standing orders the forecast already counts on some of those blocks."""
        orders = self._game.save.standing_orders
        return orders.unlocked and material in orders.materials

    def _share(self, bite: int) -> int:
        """Of the whole bite, what falls on this front."""
        return bite * maw.bite(self._game, self._front) // self._game.save.maw.bite

    def _grown(self, bite: int) -> int:
        rules = self._game.rules.maw
        growth = rules.daily_bite + scaled(bite, rules.daily_growth)
        return bite + scaled(growth, self._game.mods.maw_growth)
