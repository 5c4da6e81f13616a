"""The heir, and the switch of calling that may come first."""

import pytest

from game.lifecycle.callings import landmark_lost_by_switch, switch_calling
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.manager import GameManager
from game.refusals import Reason
from game.state.digger import RUBBLE
from game.state.events import EventKind
from game.state.run import Cause
from game.state.village import CraftOrder
from game.systems.digger import death, graves, hand_work, skills
from game.systems.mine import digging
from game.systems.siege import maw, walls
from game.systems.works import building
from game.units import DAY, HP, RATION
from tests.support.games import (
    act,
    at_peace,
    away,
    clone,
    fall,
    place,
    refusal,
    retune,
    sink_shaft,
    stock,
)

STARVED = Cause.STARVATION_AWAY


def test_the_heir_is_a_new_digger_from_the_village_in_the_same_run(game):
    away(game, DAY)
    game.emit(EventKind.MILESTONE, amount=50)
    before = clone(fall(game, STARVED)).run

    fallen = act(game, continue_as_relative).fallen

    run = game.run
    assert (run.run_uuid, run.start_timestamp) == (before.run_uuid, before.start_timestamp)
    assert (run.generation, run.days_survived, run.is_dead, run.death_look) == (2, 1, False, None)
    assert (game.save.village.population, run.villager_deaths) == (39, 0)
    assert fallen.name == before.villager_name != run.villager_name
    assert run.villager_name in game.content.names.diggers
    assert [event.kind for event in game.save.journal] == ["generation_started"]
    assert GameManager(game).is_running


def test_after_a_starvation_the_world_the_maw_and_the_machines_go_on_as_they_were(game):
    stock(game, stone=5)
    act(game, walls.raise_wall)
    act(game, digging.dig)
    place(game, "pump")
    before = clone(fall(game, STARVED)).save

    act(game, continue_as_relative)

    save = game.save
    assert (save.maw, save.machines, save.tasks) == (before.maw, before.machines, before.tasks)
    assert (save.seeds, save.world.dug) == (before.seeds, before.world.dug)
    assert save.appearance_seed == before.appearance_seed


@pytest.mark.parametrize(("cause", "meter"), [(Cause.MAW_BREACH, 60), (STARVED, 100)])
def test_the_heir_gets_food_and_water_by_the_cause_and_the_stores_are_not_reset(game, cause, meter):
    game.save.survival.water.meter = RATION
    supplies = fall(game, cause).save.survival
    stores = supplies.food.stored, supplies.water.stored

    act(game, continue_as_relative)

    assert supplies.food.meter == supplies.water.meter == meter * RATION
    assert (supplies.food.stored, supplies.water.stored) == stores


@pytest.mark.parametrize(
    ("cause", "extra"), [(Cause.MAW_BREACH, {"strange_root": 3}), (STARVED, {})]
)
def test_three_tenths_of_the_inventory_go_into_the_gravestone(game, cause, extra):
    stock(game, stone=100, gold=9, coal=3)

    act(fall(game, cause), continue_as_relative)

    assert game.save.inventory == {"stone": 70, "gold": 7, "coal": 3}
    assert game.save.gravestones[0].goods == {"stone": 30, "gold": 2} | extra


def test_a_starved_digger_who_held_nothing_leaves_nothing_to_recover(game):
    act(fall(game, STARVED), continue_as_relative)

    assert refusal(game, graves.recover).reason is Reason.NO_GRAVESTONE


def test_goods_cannot_be_hidden_from_the_grave_in_orders_or_hoppers(game):
    retune(
        game,
        recipes={"brick": {"cost": {"clay": 4, "coal": 1}}},
        buildings={"sawmill": {"load": {"coal": 2}}},
    )
    fall(game, STARVED)
    game.save.crafts_underway["brick"] = CraftOrder(10, 600)
    place(game, "sawmill", loads=5)

    buried = act(game, continue_as_relative).buried

    assert buried == {"clay": 12, "coal": 6}
    assert game.save.crafts_underway["brick"].batches == 7
    assert (building.unused_loads(game), game.save.inventory) == ({"sawmill": 3}, {"coal": 1})


def test_a_shift_recovers_half_of_a_gravestone_and_its_gold_is_not_earned_again(game):
    stock(game, gold=100)
    act(fall(game, STARVED), continue_as_relative)

    assert act(game, graves.recover) == {"gold": 15}
    assert (game.save.inventory, game.run.gold_collected) == ({"gold": 85}, 0)
    assert (game.save.gravestones, hand_work.shifts_left(game)) == (
        [],
        game.rules.shifts.max_saved - 1,
    )


def test_each_heir_stands_beside_the_grave_of_the_last(game):
    places = []
    for generation in (1, 2, 3):
        stock(game, stone=10)
        sink_shaft(game, 5)
        act(fall(game, STARVED), continue_as_relative)
        x, world = graves.grave_slot_x(game, generation), game.save.world
        places.append(x)

        assert (game.save.gravestones[-1].x, world.surface_x, world.digger_at) == (x, x + 1, None)
    assert len(set(places)) == 3


def test_a_breach_collapses_the_tunnel_and_its_rubble_yields_nothing(game):
    rows = game.rules.digging.rubble_rows
    sink_shaft(game, rows + 5)
    act(game, digging.plan)
    act(fall(game), continue_as_relative)
    mined = game.run.blocks_mined
    assert game.save.tasks.tiles == []

    act(game, digging.plan, tiles=rows)
    assert game.save.tasks.tiles == [RUBBLE] * rows
    summary = away(game, 2 * DAY)

    assert (summary.resources_gained, game.run.blocks_mined) == ({}, mined)
    assert game.save.world.rubble == 0


def test_a_breach_takes_a_third_to_two_thirds_of_those_left_rounded_down():
    tolls = set()
    for seed in range(40):
        game = at_peace(seed)
        game.save.village.population = 11
        toll = act(fall(game), continue_as_relative).souls_lost
        tolls.add(toll)

        assert (game.save.village.population, game.run.villager_deaths) == (10 - toll, toll)
    assert tolls == {3, 4, 5, 6}


@pytest.mark.parametrize("cause", [Cause.MAW_BREACH, STARVED])
def test_a_breached_front_retreats_whatever_the_digger_died_of(game, cause):
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.gate_hp = 0, 1
    assert maw.any_front_breached(fall(game, cause))

    act(game, continue_as_relative)

    assert (front.gate_hp, game.save.maw.breaches) == (game.rules.walls.gate_hp * HP, 1)
    assert away(game, 3 * DAY).maw_damage == 0


def test_an_heir_is_not_always_kin_and_a_nameless_digger_is_numbered(game):
    game.save.village.population = 200
    for _ in range(100):
        game.run.villager_name = ""
        act(fall(game, STARVED), continue_as_relative)

    relations = {old.successor_relation for old in game.save.lineage}
    assert relations >= {"neighbor", "best friend", "hunting partner", "old rival", "son"}
    assert game.save.lineage[6].name == "Villager #7"


def test_a_line_that_has_ended_cannot_change_its_calling():
    ended = fall(at_peace(calling="mason", challenges=["lone_villager"]))

    assert refusal(ended, switch_calling, "hunter").reason is Reason.LINE_ENDED


def test_there_is_no_heir_to_the_living_the_last_or_the_lone(game):
    assert refusal(game, continue_as_relative).reason is Reason.ALIVE
    game.save.village.population = 0
    for ended in (fall(game), fall(at_peace(challenges=["lone_villager"]))):
        assert death.line_has_ended(ended)
        assert refusal(ended, continue_as_relative).reason is Reason.LINE_ENDED


@pytest.fixture
def mason():
    """Just fallen, with the bastion built, and every skill as high as it goes."""
    nodes = [100, 200, 300, 400, 800, 1_600, 3_200]
    game = retune(at_peace(calling="mason"), rules={"skills": {"node_xp": nodes}})
    for skill in game.content.skills:
        act(game, skills.earn, skill, 10**6)
    place(game, "bastion")
    return fall(game, STARVED)


def test_each_generation_halves_every_skill(mason):
    act(mason, continue_as_relative)

    assert mason.run.skills == dict.fromkeys(mason.content.skills, 400) | {"masonry": 1_600}
    assert (skills.level(mason, "masonry"), skills.level(mason, "digging")) == (6, 4)


def test_the_switch_comes_before_the_halving(mason):
    act(mason, continue_as_relative, "hunter")

    assert (mason.run.calling, mason.run.skills["masonry"]) == ("hunter", 800 // 2)


def test_an_heir_gets_no_head_start():
    game = fall(at_peace(calling="miner"))

    act(game, continue_as_relative, "hunter")

    assert game.run.skills == {"digging": game.rules.skills.node_xp[0] // 2}
    assert not any(game.save.training.nodes.values())


def test_perks_above_the_heirs_nodes_are_forgotten(mason):
    mason.save.training.perks = ["glint", "sleepwalker"]
    mason.run.skills["digging"] = 400

    act(mason, continue_as_relative)

    assert mason.save.training.perks == ["glint"]


def test_the_ancestor_is_buried_in_their_own_clothes_after_a_switch(mason):
    act(mason, switch_calling, "hunter")

    fallen = act(mason, continue_as_relative).fallen

    assert (fallen.calling, fallen.cosmetics["class"]) == ("mason", "mason_apron")


def test_a_switch_moves_the_landmark_the_cap_the_signature_and_the_blueprint(mason):
    before = clone(mason).run
    assert landmark_lost_by_switch(mason, "hunter") == "bastion"
    assert not building.can_add(mason, "great_lodge")

    assert act(mason, switch_calling, "hunter") == "bastion"

    assert (mason.save.machines, mason.events[-1].kind) == ({}, "landmark_left")
    assert (skills.max_level(mason, "hunting"), skills.max_level(mason, "masonry")) == (7, 5)
    assert mason.run.skills == before.skills
    assert mason.run.cosmetics_loadout == before.cosmetics_loadout | {"class": "hunter_bow"}
    assert building.can_add(mason, "great_lodge")
    assert not building.can_add(mason, "bastion")


def test_the_new_landmark_must_be_earned(mason):
    mason.save.training.nodes["hunting"] = 1

    act(mason, switch_calling, "hunter")

    assert not building.can_add(mason, "great_lodge")


def test_switching_to_the_same_calling_does_nothing(mason):
    before = clone(mason)

    assert act(mason, switch_calling, "mason") is None
    assert mason.save == before.save


def test_only_a_line_with_a_calling_switches_and_only_over_a_grave(game, mason):
    assert refusal(fall(game), continue_as_relative, "miner").reason is Reason.CLASSLESS
    assert refusal(mason, continue_as_relative, "none").reason is Reason.CALLING_NEEDED
    act(mason, continue_as_relative)
    assert refusal(mason, switch_calling, "miner").reason is Reason.CALLING_FIXED
