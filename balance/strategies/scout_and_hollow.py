"""How scripted players trade with the scout (a trader) and explore Black Hollow (a dungeon)."""

from collections.abc import Callable

from balance.playthrough import Playthrough
from game.lifecycle import hollow
from game.systems.people import scout
from game.systems.stores import goods
from game.units import GOLD


def trade(play: Playthrough, is_wanted: Callable[[scout.Offer], bool]) -> None:
    """Take each wanted offer that can be paid for. Sales come first, to fund the purchases."""
    game, visit_number = play.game, scout.visit(play.game) or 0
    for offer in sorted(scout.offers(game), key=lambda offer: GOLD in offer.takes):
        if is_wanted(offer) and not goods.lacking(game, offer.takes):
            play.do(scout.trade, offered_on=visit_number, number=offer.number)


def explore(play: Playthrough, chambers: int) -> bool:
    """Explore by the safest doors, if the village will last meanwhile. Return whether it went."""
    game = play.game
    if not hollow.is_open(game):
        return False
    play.manager.renew_forecast()
    if not hollow.survives_trip(game, chambers + 1):
        return False
    play.do(hollow.enter)
    for _ in range(chambers):
        safest = min(hollow.door_options(game), key=lambda way: way.risk)
        if play.do(hollow.descend, door=safest.door):
            return True
    play.do(hollow.resolve_expedition)
    return True
