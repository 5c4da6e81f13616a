"""How the devoted scripted player explores Black Hollow (a dungeon) and performs rituals."""

from balance.playthrough import Playthrough
from game.lifecycle import hollow
from game.systems import unlocks
from game.systems.mine import ritual
from game.systems.stores import goods


def explore(play: Playthrough, chambers: int) -> bool:
    """Explore by the safest doors, if the village will last meanwhile. Return whether it went."""
    game = play.game
    if not (chambers and hollow.is_open(game)):
        return False
    play.renew_forecast()
    if not hollow.survives_trip(game, chambers + 1):
        return False
    play.do(hollow.enter)
    for _ in range(chambers):
        safest = min(hollow.door_options(game), key=lambda way: way.risk)
        if play.do(hollow.descend, door=safest.door):
            return True
    play.do(hollow.resolve_expedition)
    return True


def hold_ritual(play: Playthrough, most: int) -> None:
    """Perform a ritual, which adds rare ore to the mine, as soon as it can be paid for."""
    game = play.game
    is_due = game.run.astrolabe_uses < most and not game.save.village.ritual_days
    is_open = unlocks.are_met(game, game.rules.ritual.needs)
    if is_due and is_open and not goods.lacking(game, ritual.price(game)):
        play.do(ritual.perform)
