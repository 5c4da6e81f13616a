"""The casual player: two visits a day, and only what the panel suggests."""

from dataclasses import dataclass
from functools import partial

from game.balance.playthrough import REAL_DAY, Player, Playthrough
from game.draws import between
from game.idle import moves
from game.idle.suggestions import suggest
from game.units import HOUR

ACTIONS = 6
WORRY_SECONDS = 36 * HOUR


@dataclass(frozen=True, kw_only=True)
class Casual(Player):
    """Presses "to last" while the forecast shows less than a day and a half, else "to grow"."""

    def visit(self, play: Playthrough) -> None:
        self.press(play, WORRY_SECONDS)

    def press(self, play: Playthrough, worry_seconds: int) -> None:
        play.manager.look()
        save = play.game.save
        for _ in range(ACTIONS):
            to_last, to_grow = suggest(play.game)
            death_at = save.forecast.death_at
            worried = death_at is not None and death_at < save.clock.seconds + worry_seconds
            chosen = (to_last or to_grow) if worried else (to_grow or to_last)
            if chosen is None:
                return
            play.manager.act(partial(moves.make, move=chosen.move))

    def next_visit(self, play: Playthrough) -> int:
        """Every twelve hours, give or take two."""
        half = REAL_DAY // 2
        number = (play.now + half // 2) // half + 1
        return number * half + between(play.seed, f"visit:{number}", -2 * HOUR, 2 * HOUR)
