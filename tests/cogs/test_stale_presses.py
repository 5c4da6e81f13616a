"""A button does what its screen showed, at that price, or says that the choice has passed."""

import pytest

from bot.demo import controls
from bot.routes import Quoted, codec
from bot.routes.work import PutUp
from game.state.run import Gravestone
from game.systems.works import building
from tests.support import games
from tests.support.world import forge

PASSED = "That choice has passed"


def rich():
    game = games.started(calling="miner")
    game.save.inventory.update(dict.fromkeys(game.content.materials, 2000))
    return game


async def test_build_it_pressed_twice_builds_one_lodge_at_the_price_shown(alice):
    game = rich()
    await alice.plant(game)
    games.act(game, building.build, "hunting_lodge")
    page = await forge(alice, 'OpenBuilding["hunting_lodge"]')
    _, build = codec.split(controls.find(page.controls, "Build it").custom_id)

    await forge(alice, build)
    second = await forge(alice, build)

    assert PASSED in second.text
    assert "Build another" in second.buttons
    after = await alice.game()
    assert building.count_built(after, "hunting_lodge") == 1
    assert after.save.inventory == game.save.inventory


async def test_an_old_gravestone_button_opens_no_other_stone(alice):
    game = rich()
    game.save.gravestones.append(Gravestone(1, 3, {"iron": 10}))
    await alice.plant(game)
    old = await alice.command("lineage")
    await alice.edit(lambda game: game.save.gravestones.append(Gravestone(2, 5, {"gold": 10})))

    assert PASSED in (await alice.press(old, "Open gravestone")).text
    assert len((await alice.game()).save.gravestones) == 2


async def test_a_button_for_all_shifts_does_not_work_fewer(alice):
    await alice.plant(rich())
    old = await alice.command("dig")
    await alice.command("gather", what="wood")
    dug = (await alice.game()).run.blocks_mined

    assert PASSED in (await alice.press(old, "Dig all")).text
    assert (await alice.game()).run.blocks_mined == dug


async def test_a_wall_entry_does_not_raise_fewer_blocks_than_it_names(alice):
    await alice.plant(rich())
    old = await forge(alice, "WallSite")
    entry = next(c for c in old.controls if c.value and c.value.startswith('RaiseWall["steel"'))
    await alice.command("wall", material="steel", blocks=5)

    assert PASSED in (await alice.press(old, entry)).text
    assert (await alice.game()).save.inventory["steel"] == 1995


async def test_a_price_that_has_not_moved_is_good_hours_later(world, alice):
    await alice.plant(rich())
    page = await forge(alice, 'OpenBuilding["hunting_lodge"]')
    await world.skip_hours(3)

    assert "Built a hunting lodge" in (await alice.press(page, "Build it")).text


FIELDS = {
    "PutUp": ["hunting_lodge"],
    "OrderCraft": ["stone_pick"],
    "ChoosePerk": ["any"],
    "ChooseCalling": ["mason"],
    "ChooseAnswer": ["frost", "time"],
    "MakeOffering": ["frost"],
    "KeepRelic": ["mud_pie"],
    "TakeDoor": ["any"],
    "AnswerTale": ["any"],
    "ChooseEnding": ["any"],
    "PassOn": ["any"],
    "StartRun": ["mason", 0, None],
}
"""Values for each quoted route that has a field with no default."""


async def test_no_handler_acts_on_a_stale_hash(world, alice):
    await alice.plant(rich())
    kinds = [kind for kind in world.bot.router.routes.values() if issubclass(kind, Quoted)]

    for kind in kinds:
        stale = codec.encode(kind(*FIELDS.get(kind.__name__, []), terms_hash="stale"))
        assert PASSED in (await forge(alice, stale)).text, stale

    assert {kind.__name__ for kind in kinds} > FIELDS.keys()
    assert set((await alice.game()).save.inventory.values()) == {2000}


@pytest.mark.parametrize(
    "unreadable",
    [
        'PutUp["hunting_lodge"]',
        'OrderCraft["stone_pick",1]',
        'RaiseWall["stone",5,"east",null]',
        'MakeMove["build","hunting_lodge",0,"67f2daec",null]',
        'Work["a field that is gone"]',
    ],
)
async def test_a_button_whose_arguments_cannot_be_read_only_opens_the_panel(alice, unreadable):
    await alice.plant(rich())

    assert "Refresh" in (await forge(alice, unreadable)).buttons
    assert set((await alice.game()).save.inventory.values()) == {2000}


def test_a_screen_cannot_send_a_spending_button_unmarked():
    with pytest.raises(ValueError, match="would never act"):
        codec.custom_id(1, 0, PutUp("hunting_lodge"))


async def test_a_number_out_of_range_in_an_id_is_refused(alice):
    await alice.plant(rich())

    for forged in (
        f"ProfilePage[{2**63}]",
        f"Lineage[0,{2**63}]",
        f'Boards["days",true,"",{-(2**64)}]',
        "SetLead[25]",
        "SetLead[1]",
        f'NewRun["miner",0,{2**40}]',
        'NewRun["miner",-1,null]',
    ):
        refusal = await forge(alice, forged)
        assert refusal.private
        assert "out of range, so nothing was done" in refusal.text

    assert (await alice.game()).profile.settings.warning_lead_hours == 12


async def test_an_order_cannot_be_topped_up_past_its_limit(alice):
    game = games.started(calling="miner")
    game.save.inventory.update(dict.fromkeys(game.content.materials, 100_000))
    most = game.rules.workshop.batches
    await alice.plant(game)

    await alice.command("craft", item="stone_pick", amount=most - 1)
    refusal = await alice.command("craft", item="stone_pick", amount=most)
    await alice.command("craft", item="stone_pick", amount=1)

    assert f"holds {most} at most, and yours has room for 1 more" in refusal.text
    assert (await alice.game()).save.crafts_underway["stone_pick"].batches == most
