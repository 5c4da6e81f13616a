"""The village's rations, its losses, and the elders' verdict at dawn."""

from game.content import census
from game.content.effects import Switch
from game.core import Game
from game.draws import between
from game.state.events import Happened
from game.state.sections import Judgement, Supply, Threat
from game.systems.effects import amounts
from game.systems.people import souls
from game.systems.siege import maw
from game.systems.stores import inventory, survival
from game.systems.works import machines
from game.units import DAY, FOOD, WATER, WHOLE, ceil_div, scaled


def ration(game: Game, seconds: int) -> None:
    food_rate, water_rate = survival.village_rates(game)
    _serve(game, FOOD, game.save.survival.food, food_rate, seconds)
    _serve(game, WATER, game.save.survival.water, water_rate, seconds)
    if game.save.clock.day_seconds == DAY:
        _count_dry_time(game, food_rate, water_rate)


def _serve(game: Game, good: str, stock: Supply, rate: int, seconds: int) -> None:
    """A step is wholly short or wholly served: one ends where the stores run out."""
    unmet = rate * seconds - survival.hand_out(game, good, rate * seconds)
    if unmet and not stock.short:
        game.emit(Happened.STORE_EMPTY, good, seconds_ago=seconds - 1)
    stock.unmet += unmet
    stock.short = unmet > 0


def _count_dry_time(game: Game, food_rate: int, water_rate: int) -> None:
    """A day on half rations is half a dry day. Each whole one kills, and each in a row more."""
    village, food, water = game.save.village, game.save.survival.food, game.save.survival.water
    if not (food.unmet or water.unmet):
        village.dry_streak = 0
        return
    dry = max(food.unmet // (food_rate or 1), water.unmet // (water_rate or 1))
    food.unmet = water.unmet = 0
    dry_days, village.dry_seconds = divmod(village.dry_seconds + min(dry, DAY), DAY)
    if dry_days:
        tiers = game.rules.village.hunger_tiers
        tier = tiers[min(village.dry_streak, len(tiers) - 1)]
        village.dry_streak += 1
        due = village.deaths_due + scaled(village.population * tier, game.rules.time.idle_mult)
        lost, village.deaths_due = divmod(due, WHOLE)
        souls.die(game, Happened.HUNGER, lost)


def take_daily_tolls(game: Game) -> None:
    """Rot, and the losses that follow a ritual. Neither is eased by the idle clock."""
    village = game.save.village
    for rot in game.mods.rot:
        if toll := amounts.count(game, rot):
            _sicken(game, Happened.BLACK_ROT, toll, census.origin(game.content, rot))
    if village.ritual_days:
        village.ritual_days -= 1
        _sicken(game, Happened.RITUAL_TOLL, ritual_toll(game))


def ritual_toll(game: Game) -> int:
    """Of one day, before any dose."""
    return ceil_div(game.save.village.population * game.rules.ritual.toll_share, WHOLE)


def _sicken(game: Game, of: Happened, toll: int, origin: str = "") -> None:
    rules, toll = game.rules.ritual, min(toll, game.save.village.population)
    cured = inventory.affordable(game, {rules.dose: 1}, scaled(toll, rules.curable_share))
    inventory.spend(game, {rules.dose: cured})
    souls.die(game, of, toll - cured, origin)


def begin_ritual_losses(game: Game) -> None:
    game.save.village.ritual_days = game.rules.ritual.toll_days


def apply_breach_losses(game: Game) -> int:
    """A third to two thirds, rounded down, so a breach alone never empties the village."""
    village = game.save.village
    share = between(game.save.seeds.luck, f"toll:{game.run.generation}", WHOLE, 2 * WHOLE)
    village.mourning_until = game.run.days_survived + game.rules.village.mourning_days + 1
    return souls.die(game, Happened.BREACH_TOLL, village.population * share // (3 * WHOLE))


def judge(game: Game) -> None:
    """The elders meet, and the village grows, holds or shrinks."""
    village, rules = game.save.village, game.rules.village
    village.judgement, village.change = verdict(game), 0
    if village.judgement is Judgement.THRIVING and Switch.NO_BIRTHS not in game.mods.switches:
        due = village.births_due + scaled(village.population * rules.birth_share, game.mods.births)
        born, village.births_due = divmod(due, WHOLE)
        village.change = min(born, game.mods.housing - village.population)
        souls.join(game, village.change)
    elif village.judgement is Judgement.COLD:
        restless = ceil_div(village.population * rules.leaving_share, WHOLE)
        village.change = -min(max(0, village.population - rules.last_to_leave), restless)
        souls.leave(game, -village.change)


def verdict(game: Game) -> Judgement:
    """The worst thing that is wrong, as the elders would find it now."""
    village, stocks = game.save.village, game.save.survival
    if not village.population:
        return Judgement.EMPTY
    threat = maw.worst_threat(game)
    if threat is Threat.CRITICAL:
        return Judgement.TERROR
    if machines.hearths_are_cold(game):
        return Judgement.COLD
    food_rate, water_rate = survival.village_rates(game)
    plenty = game.rules.village.plenty_days * DAY
    if survival.in_store(stocks.food) < food_rate * plenty:
        return Judgement.FOOD
    if survival.in_store(stocks.water) < water_rate * plenty:
        return Judgement.WATER
    if game.save.refuge.first_day:
        return Judgement.GOING_DOWN
    if game.run.days_survived < village.mourning_until:
        return Judgement.MOURNING
    if threat is Threat.DANGER:
        return Judgement.UNSAFE
    return Judgement.CROWDED if village.population >= game.mods.housing else Judgement.THRIVING


def notice_relief(game: Game) -> None:
    """Rations resume as soon as there is something in store."""
    for stock in (game.save.survival.food, game.save.survival.water):
        stock.short = stock.short and not survival.in_store(stock)
