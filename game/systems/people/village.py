"""The village's rations, its deaths, and the daily verdict on whether it grows or shrinks."""

from game.content import table_index
from game.content.effects import Switch
from game.core import Game
from game.seeded_random import between
from game.state.events import EventKind
from game.state.siege import Threat
from game.state.village import Judgement, Supply
from game.systems.effects import deals
from game.systems.people import souls
from game.systems.siege import maw
from game.systems.stores import inventory, survival
from game.systems.works import machines
from game.units import DAY, FOOD, WATER, WHOLE, ceil_div, scaled


def serve_rations(game: Game, seconds: int) -> None:
    food_rate, water_rate = survival.village_rates(game)
    _serve(game, FOOD, game.save.survival.food, food_rate, seconds)
    _serve(game, WATER, game.save.survival.water, water_rate, seconds)
    if game.save.clock.day_seconds == DAY:
        _apply_hunger_deaths(game, food_rate, water_rate)


def _serve(game: Game, good: str, stock: Supply, rate: int, seconds: int) -> None:
    """Hand out rations. The simulator stops as a store empties, so a shortage spans `seconds`."""
    unmet = rate * seconds - survival.hand_out(game, good, rate * seconds)
    if unmet and not stock.short:
        game.emit(EventKind.STORE_EMPTY, good, seconds_ago=seconds - 1)
    stock.unmet += unmet
    stock.short = unmet > 0


def _apply_hunger_deaths(game: Game, food_rate: int, water_rate: int) -> None:
    """Add up the time without rations. Each whole day of it kills, and more in a streak."""
    village, food, water = game.save.village, game.save.survival.food, game.save.survival.water
    if not (food.unmet or water.unmet):
        village.dry_streak = 0
        return
    dry_seconds = max(food.unmet // (food_rate or 1), water.unmet // (water_rate or 1))
    food.unmet = water.unmet = 0
    # Shortages add up: two days on half rations of food or water count as one dry day.
    dry_days, village.dry_seconds = divmod(village.dry_seconds + min(dry_seconds, DAY), DAY)
    if dry_days:
        death_rates = game.rules.village.hunger_tiers
        death_rate = death_rates[min(village.dry_streak, len(death_rates) - 1)]
        village.dry_streak += 1
        due = scaled(village.population * death_rate, game.rules.time.idle_mult)
        lost, village.deaths_due = divmod(village.deaths_due + due, WHOLE)
        souls.die(game, EventKind.HUNGER, lost)


def apply_daily_deaths(game: Game) -> None:
    """Apply a day's deaths from rot (a disease), and from a ritual (which adds ore to the mine)."""
    village = game.save.village
    for rot in game.mods.rot:
        if toll := deals.count(game, rot):
            origin = table_index.origin(game.content, rot)
            _kill_unless_cured(game, EventKind.BLACK_ROT, toll, origin)
    if village.ritual_days:
        village.ritual_days -= 1
        _kill_unless_cured(game, EventKind.RITUAL_TOLL, ritual_toll(game))


def ritual_toll(game: Game) -> int:
    """Return how many villagers a ritual kills in one day, before medicine saves any."""
    return ceil_div(game.save.village.population * game.rules.ritual.toll_share, WHOLE)


def _kill_unless_cured(game: Game, cause: EventKind, toll: int, origin: str = "") -> None:
    rules, toll = game.rules.ritual, min(toll, game.save.village.population)
    cured = inventory.times_affordable(game, {rules.dose: 1}, scaled(toll, rules.curable_share))
    inventory.spend(game, {rules.dose: cured})
    souls.die(game, cause, toll - cured, origin)


def apply_breach_losses(game: Game) -> int:
    """For a fallen gate, pause births and kill a third to two thirds. Return how many died."""
    village = game.save.village
    thirds = between(game.save.seeds.luck, f"toll:{game.run.generation}", WHOLE, 2 * WHOLE)
    village.mourning_until = game.run.days_survived + game.rules.village.mourning_days + 1
    return souls.die(game, EventKind.BREACH_TOLL, village.population * thirds // (3 * WHOLE))


def apply_verdict(game: Game) -> None:
    """Record the day's verdict. A thriving village has births, and a cold one loses villagers."""
    village, rules = game.save.village, game.rules.village
    village.judgement, village.change = verdict(game), 0
    if village.judgement is Judgement.THRIVING and Switch.NO_BIRTHS not in game.mods.switches:
        due = village.births_due + scaled(village.population * rules.birth_share, game.mods.births)
        born, village.births_due = divmod(due, WHOLE)
        village.change = min(born, game.mods.housing - village.population)
        souls.join(game, village.change)
    elif village.judgement is Judgement.COLD:
        leaving = ceil_div(village.population * rules.leaving_share, WHOLE)
        village.change = -min(max(0, village.population - rules.last_to_leave), leaving)
        souls.leave(game, -village.change)


def verdict(game: Game) -> Judgement:
    """Return the village's worst problem right now, or `THRIVING` if it has none."""
    village, stocks = game.save.village, game.save.survival
    if not village.population:
        return Judgement.EMPTY
    threat = maw.worst_threat(game)
    if threat is Threat.CRITICAL:
        return Judgement.TERROR
    if machines.is_any_hearth_cold(game):
        return Judgement.COLD
    food_rate, water_rate = survival.village_rates(game)
    reserve_seconds = game.rules.village.plenty_days * DAY
    if survival.in_store(stocks.food) < food_rate * reserve_seconds:
        return Judgement.FOOD
    if survival.in_store(stocks.water) < water_rate * reserve_seconds:
        return Judgement.WATER
    if game.save.refuge.first_day:  # Villagers have begun to move to the underground shelter.
        return Judgement.GOING_DOWN
    if game.run.days_survived < village.mourning_until:
        return Judgement.MOURNING
    if threat is Threat.DANGER:
        return Judgement.UNSAFE
    return Judgement.CROWDED if village.population >= game.mods.housing else Judgement.THRIVING


def clear_shortages(game: Game) -> None:
    for stock in (game.save.survival.food, game.save.survival.water):
        stock.short = stock.short and not survival.in_store(stock)
