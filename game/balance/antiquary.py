"""How a scripted player chooses a relic, from what the room's page and the guide show."""

from collections.abc import Iterable
from functools import partial
from math import log, log2

from game import in_force
from game.balance.playthrough import Playthrough
from game.content.effects import Deal, Switch
from game.content.modifiers import Modifiers
from game.core import Game
from game.idle import relic_outlook
from game.systems.mine import rooms
from game.units import DAY, WHOLE

# A planner's rules of thumb. All worth is reckoned in days of the line.
_LINE_DAYS, _LEAST_DAYS_LEFT, _GOING_DOWN_DAYS = 150, 25, 45
_LAST_WALL = {"wardstone": 0.8, "basalt": 0.15, "steel": 0.05}
_WALL_SOURCES = {"strange_root": 0.08, "obsidian": 0.05, "sulfur": 0.05}
_A_LOT_A_DAY = {"blocks": 60, "fuel": 12, "root": 4, "gold": 20}
_DOUBLED_MACHINES, _DOUBLED_LEARNING, _ALL_FORGOTTEN = 2, 4, 50
_NO_BIRTHS, _FULL_VILLAGE = 25, 400
_KNOWN = 1.4  # how fast it eats a wall that comes each dawn
_MINING = ("coal_drill", "excavator")


def keep_first(play: Playthrough) -> None:
    """The first button."""
    for room in _opened(play):
        play.manager.renew_forecast()
        relic = next(iter(relic_outlook.of_offer(play.game, room)))
        play.manager.act(partial(rooms.keep, relic=relic))


def keep_best(play: Playthrough, *, perversely: bool, for_souls: bool) -> None:
    for room in _opened(play):
        offer = ranked(play.game, room, for_souls=for_souls)
        play.do(partial(rooms.keep, relic=offer[-1 if perversely else 0]))


def ranked(game: Game, room: str, *, for_souls: bool) -> list[str]:
    """Best first, each taken together with those that the line has."""
    kept = game.save.relics.kept.values()
    offer = game.save.relics.offers[room]
    return sorted(offer, key=lambda key: -_worth(game, [*kept, key], for_souls=for_souls))


def _opened(play: Playthrough) -> list[str]:
    while room := rooms.ready(play.game):
        play.do(partial(rooms.open_room, room=room))
    return rooms.waiting(play.game)


def _worth(game: Game, keys: Iterable[str], *, for_souls: bool) -> float:
    relics = [game.content.relics[key] for key in keys]
    sides = [(side, WHOLE) for relic in relics for side in (relic.gift, relic.price)]
    mods = in_force.combine(game.content, sides)
    daily = [deal for deal, _ in mods.at_dawn]
    days_left = max(_LEAST_DAYS_LEFT, _LINE_DAYS - game.run.days_survived)
    growth = log(1 + game.rules.maw.daily_growth / WHOLE)

    worth = log(_wall_made(mods) / _wall_eaten(game, mods, daily)) / growth
    worth += sum(_otherwise_worth(deal, days_left) for deal in daily)
    machines = [mods.pace.get(key, WHOLE) * mods.output.get(key, WHOLE) for key in _MINING]
    worth += _DOUBLED_MACHINES * log2(max(0.1, sum(machines) / len(machines) / WHOLE**2))
    worth -= _DOUBLED_LEARNING * log2(mods.familiarity / WHOLE)
    if Switch.NO_BIRTHS in mods.switches:
        worth -= _NO_BIRTHS * max(0, 1 - game.save.village.population / _FULL_VILLAGE)
    if for_souls:
        worth += _extra_days_of_births(game, mods, days_left)
    return worth


def _extra_days_of_births(game: Game, mods: Modifiers, days_left: int) -> float:
    """To one who plays for souls, a day of births is worth a day of the line."""
    births = 0 if Switch.NO_BIRTHS in mods.switches else mods.births / WHOLE
    rot = sum(each.per_soul for each in mods.rot) / game.rules.village.birth_share
    return (births - rot - 1) * max(0, days_left - _GOING_DOWN_DAYS)


def _wall_made(mods: Modifiers) -> float:
    made = sum(
        share * mods.toughness.get(key, WHOLE) * mods.batches.get(key, WHOLE) / WHOLE**2
        for key, share in _LAST_WALL.items()
    )
    dug = sum(share * (mods.yields.get(k, WHOLE) / WHOLE - 1) for k, share in _WALL_SOURCES.items())
    return made * (1 + dug)


def _wall_eaten(game: Game, mods: Modifiers, daily: list[Deal]) -> float:
    """As a share of the usual bite, less the wall that grows by itself."""
    bite = mods.bite / WHOLE * (1 - sum(deal.drives_off_seconds for deal in daily) / DAY)
    if Switch.WEST_FRONT in mods.switches and len(game.save.maw.fronts) == 1:
        bite *= 1 + game.rules.maw.west_share / WHOLE
    grown = sum(
        share * mods.toughness.get(key, WHOLE) / WHOLE**2
        for deal in daily
        for key, share in deal.wall.items()
    )
    return max(0.1, bite - grown / _KNOWN)


def _otherwise_worth(deal: Deal, days_left: int) -> float:
    lots = sum(_A_LOT_A_DAY.get(ware, 0) * amount.lots for ware, amount in deal.gives.items())
    return (lots + deal.holds_back * days_left + deal.forgets * _ALL_FORGOTTEN) / WHOLE
