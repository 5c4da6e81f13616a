"""Every perk, landmark, look, skill and challenge changes something in play."""

from functools import cache

import pytest

from game.content import load_content
from game.content.modifiers import STATS
from game.lifecycle import hollow
from game.state.digger import Expedition
from game.systems.digger import gathering
from game.systems.mine import digging, picks
from game.systems.siege import walls
from game.systems.stores import goods, survival
from game.systems.works import building, crafts
from game.units import DAY, FOOD, WATER
from tests.support.conservation import total_wall_hp
from tests.support.games import act, at_peace, away, clone, place, retune, stock

CONTENT = load_content()


@cache
def busy():
    """A village large enough that a few percent of anything is a whole number."""
    game = retune(
        at_peace(),
        rules={
            "village": {"birth_share": 500, "base": {"housing": 1_000, "silo_capacity": 5_000}},
            "maw": {"daily_bite": 1_000, "learning": 500},
        },
        forage={"wood": {"amount": 1_000}},
        buildings={"sawmill": {"makes": {"wood": 1_000}}, "well": {"cost": {"stone": 1_000}}},
    )
    retune(
        game, rules={"village": {"base": game.rules.village.base.stats | {"tower_capacity": 5_000}}}
    )
    game.save.village.population = game.save.village.peak = 200
    stock(game, stone=5_000)
    return game


def dig_all_day(game):
    act(game, digging.plan, tiles=100)
    return away(game, 10 * DAY)


def seconds_to_dig(game):
    return next(
        event.at for event in dig_all_day(game) and game.events if event.kind == "queue_empty"
    )


def work_of_a_shift(game):
    act(game, digging.dig)
    return game.run.blocks_mined, game.save.tasks.progress


def life_of_a_pick(game):
    away(game, act(game, crafts.craft, "stone_pick").seconds)
    return game.save.picks[picks.in_hand(game)]


def raised_by_villagers(game):
    game.save.standing_orders.unlocked = True
    act(game, walls.set_standing_orders, ["stone"], 0)
    return away(game, DAY).walls_raised


def hp_of_a_block(game):
    act(game, walls.raise_wall, "stone", 1)
    return total_wall_hp(game)


def learned_in_a_day(game):
    act(game, walls.raise_wall, "stone", 100)
    game.save.maw.fronts[0].walk_seconds = 0
    away(game, DAY)
    return game.save.maw.familiarity["stone"]


def next_bite(game):
    away(game, DAY)
    return game.save.maw.bite


def a_day_with(game, machine):
    place(game, machine)
    return away(game, DAY)


def eaten_by_the_digger(game):
    summary = away(game, DAY)
    return summary.food_consumed - summary.village_food


def paid_for_a_well(game):
    act(game, building.build, "well")
    return game.tally.resources_spent["stone"]


def first_risk(game):
    game.save.hollow.expedition = Expedition()
    return hollow.door_options(game)[-1].risk


def kept(game, good):
    act(game, goods.give, {good: 10**6})
    return survival.in_store(survival.supply(game, good))


def souls_housed(game):
    game.save.village.population = 990
    act(game, goods.give, {FOOD: 5_000, WATER: 5_000})
    return away(game, DAY).villagers_joined


def crafting_time(game):
    retune(game, recipes={"stone_pick": {"seconds": 1_000}})
    return act(game, crafts.craft, "stone_pick").seconds


MEASURES = {
    "dig_speed": lambda game: -seconds_to_dig(game),
    "dig_yield": lambda game: dig_all_day(game).resources_gained["dirt"],
    "pick_life": life_of_a_pick,
    "shift_work": work_of_a_shift,
    "gathering": lambda game: act(game, gathering.gather, "wood").amount,
    "wall_hp": hp_of_a_block,
    "wall_capacity": lambda game: act(game, walls.raise_wall, "stone").blocks,
    "wall_labour": raised_by_villagers,
    "familiarity": learned_in_a_day,
    "maw_growth": next_bite,
    "supply_output": lambda game: a_day_with(game, "hunting_lodge").food_gained,
    "machine_output": lambda game: a_day_with(game, "sawmill").resources_gained["wood"],
    "craft_speed": lambda game: -crafting_time(game),
    "build_cost": paid_for_a_well,
    "digger_drain": eaten_by_the_digger,
    "rations": lambda game: away(game, DAY).village_food,
    "births": lambda game: away(game, DAY).villagers_joined,
    "hollow_risk": first_risk,
    "silo_capacity": lambda game: kept(game, FOOD),
    "tower_capacity": lambda game: kept(game, WATER),
    "well_capacity": lambda game: kept(game, WATER),
    "well_trickle": lambda game: away(game, DAY).water_gained,
    "housing": souls_housed,
}
"""For each modifier, something that a player would see rise with it."""

GRANTS = {
    "perks": lambda game, key: game.save.training.perks.append(key),
    "skills": lambda game, key: game.save.training.nodes.update({key: 1}),
    "looks": lambda game, key: game.run.cosmetics_loadout.update({CONTENT.looks[key].slot: key}),
    "challenges": lambda game, key: game.run.challenges.append(key),
    "buildings": place,
}


def effects(table, key):
    entry = getattr(CONTENT, table)[key]
    return (entry.per_node if table == "skills" else entry.effects).stats


@pytest.mark.parametrize(
    ("table", "key"),
    [(table, key) for table in GRANTS for key in getattr(CONTENT, table) if effects(table, key)],
)
def test_each_effect_moves_what_it_names_in_the_way_that_it_says(table, key):
    for stat, amount in effects(table, key).items():
        granted = clone(busy())
        GRANTS[table](granted, key)
        granted.refresh_modifiers()

        plain, changed = MEASURES[stat](clone(busy())), MEASURES[stat](granted)

        assert changed > plain if amount > 0 else changed < plain, stat


def test_every_modifier_is_measured():
    assert MEASURES.keys() == STATS


def test_every_perk_and_landmark_has_an_effect():
    landmarks = [CONTENT.buildings[calling.landmark] for calling in CONTENT.callings.values()]

    assert all(entry.effects for entry in landmarks)
    assert all(perk.effects or perk.then for perk in CONTENT.perks.values())


def test_no_pile_of_effects_brings_a_rate_to_nothing(game):
    retune(game, perks={"thin_soup": {"effects": {"digger_drain": -5_000}}})
    game.save.training.perks.append("thin_soup")
    game.refresh_modifiers()

    assert eaten_by_the_digger(game) > 0
