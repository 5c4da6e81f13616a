"""The scout, who comes by every few days to buy cheap and sell dear."""

from dataclasses import dataclass

from game.core import Game
from game.draws import draw
from game.grid import STRATUM_ROWS
from game.refusals import Reason, Refusal
from game.systems.stores import goods
from game.units import DAY, GOLD, WHOLE, Goods, ceil_div


@dataclass(frozen=True, slots=True)
class Offer:
    number: int
    takes: Goods
    gives: Goods


def visit(game: Game) -> int | None:
    """The number of the visit under way. It fills the last days of each round."""
    rules = game.rules.scout
    number, day = divmod(game.run.days_survived, rules.every_days)
    return number if day >= rules.every_days - rules.stays_days else None


def seconds_to_change(game: Game) -> int:
    """Until the scout comes, or leaves."""
    rules = game.rules.scout
    turn = rules.every_days - (rules.stays_days if visit(game) is None else 0)
    return (turn - game.run.days_survived % rules.every_days) * DAY - game.save.clock.day_seconds


def arrive(game: Game) -> None:
    """At dawn. The pack is fixed on arrival, so digging deeper does not reroll it."""
    rules, council = game.rules.scout, game.save.council
    if game.run.days_survived % rules.every_days == rules.every_days - rules.stays_days:
        council.scout_depth, council.offers_taken = game.run.depth_reached, []


def offers(game: Game) -> list[Offer]:
    """Those still open, each good once: first what the scout sells, then what the scout buys."""
    if (number := visit(game)) is None:
        return []
    rules, council, luck = game.rules.scout, game.save.council, game.save.seeds.luck
    strata = list(game.content.strata.values())[: council.scout_depth // STRATUM_ROWS + 1]
    known = {key for stratum in strata for key in (*stratum.mix, *stratum.veins)} - {GOLD}
    pack = sorted(known, key=lambda key: (draw(luck, f"scout:{number}:{key}", 2**32), key))
    lots = []
    for index, key in enumerate(pack[: 2 * rules.offers]):
        value = game.content.materials[key].value
        amount = ceil_div(rules.lot_gold * WHOLE, value)
        if index < rules.offers:
            asked = ceil_div(amount * value * rules.asks, WHOLE**2)
            lots.append(Offer(index, {GOLD: asked}, {key: amount}))
        else:
            lots.append(
                Offer(index, {key: amount}, {GOLD: amount * value * rules.pays // WHOLE**2})
            )
    return [offer for offer in lots if offer.number not in council.offers_taken]


def trade(game: Game, offered_on: int, number: int) -> Offer:
    """`offered_on` is the visit whose offers the player was shown."""
    game.require_started()
    if visit(game) is None:
        raise Refusal(Reason.NO_SCOUT, need=seconds_to_change(game))
    offer = next((offer for offer in offers(game) if offer.number == number), None)
    if offer is None or offered_on != visit(game):
        raise Refusal(Reason.OFFER_GONE)
    goods.pay(game, offer.takes, "trade")
    goods.give(game, offer.gives)
    game.save.council.offers_taken.append(number)
    return offer
