"""The scout, a trader who visits every few days to buy and sell goods for gold."""

from dataclasses import dataclass

from game.core import Game
from game.grid import STRATUM_ROWS
from game.refusals import Reason, Refusal
from game.seeded_random import shuffled
from game.systems import scale
from game.systems.stores import goods
from game.units import GOLD, WHOLE, Goods, ceil_div, scaled


@dataclass(frozen=True, slots=True)
class Offer:
    number: int
    takes: Goods  # from the player
    gives: Goods


def _latest_visit(game: Game) -> tuple[int, int]:
    """Return the latest visit's number (negative before the first), and the days since it began."""
    return divmod(game.run.days_survived - game.rules.scout.first_day, game.rules.scout.every_days)


def visit(game: Game) -> int | None:
    """Return the number of the visit under way, or None if the scout is away."""
    number, day = _latest_visit(game)
    return number if number >= 0 and day < game.rules.scout.stays_days else None


def seconds_to_change(game: Game) -> int:
    """Return the time until the scout next comes or leaves."""
    rules, (number, day) = game.rules.scout, _latest_visit(game)
    change_day = rules.every_days * max(1, -number) if visit(game) is None else rules.stays_days
    return game.seconds_to_dawn(change_day - day)


def arrive(game: Game) -> None:
    """If the scout arrives this dawn, record the depth, so digging cannot change the offers."""
    if not _latest_visit(game)[1]:
        game.save.council.scout_depth, game.save.council.offers_taken = game.run.depth_reached, []


def pack(game: Game) -> list[Offer]:
    """Return all of this visit's offers: first what the scout sells, then what they buy."""
    if (number := visit(game)) is None:
        return []
    content, rules, luck = game.content, game.rules.scout, game.save.seeds.luck
    day = rules.first_day + number * rules.every_days
    sold: Goods = {}
    for ware in (rules.staple, *shuffled(luck, f"wares:{number}", rules.wares)):
        if len(sold) < rules.offers:
            sold = scale.lots_to_goods(content, day, {ware: rules.lot}) | sold
    trades = [
        (
            {GOLD: ceil_div(amount * content.materials[key].value * rules.asks, WHOLE**2)},
            {key: amount},
        )
        for key, amount in reversed(sold.items())
    ]
    wanted = shuffled(luck, f"scout:{number}", _lately_dug(game) - sold.keys())
    for key in wanted[: rules.offers]:
        value = content.materials[key].value
        amount = ceil_div(scaled(scale.lot_value(content, day), rules.lot), value)
        trades.append(({key: amount}, {GOLD: amount * value * rules.pays // WHOLE**2}))
    return [Offer(index, takes, gives) for index, (takes, gives) in enumerate(trades)]


def _lately_dug(game: Game) -> set[str]:
    """Return the materials of the deepest layers that were reached when the scout arrived."""
    strata = list(game.content.strata.values())[: game.save.council.scout_depth // STRATUM_ROWS + 1]
    deepest = strata[-game.rules.scout.strata :]
    return {key for stratum in deepest for key in (*stratum.mix, *stratum.veins)} - {GOLD}


def offers(game: Game) -> list[Offer]:
    return [offer for offer in pack(game) if offer.number not in game.save.council.offers_taken]


def trade(game: Game, offered_on: int, number: int) -> Offer:
    """Accept an offer. `offered_on` is the visit whose offers the player was shown."""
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
