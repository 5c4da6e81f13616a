"""What retired.toml removes from a save is made up for, and noted."""

from dataclasses import replace

from game.content.retired import Retired
from game.state.digger import Expedition
from game.state.notes import Note, NoteKind
from game.state.run import Gravestone
from game.state.summary import Summary
from game.state.village import CraftOrder
from tests.support import games


def test_a_removed_material_is_exchanged_wherever_it_lies_and_its_peak_is_kept():
    game = games.started()
    save = game.save
    save.inventory, save.run.peaks = {"charcoal": 1, "coal": 100}, {"charcoal": 7, "coal": 100}
    save.crafts_underway["charcoal"] = CraftOrder(2, 600)
    save.gravestones.append(Gravestone(1, 1, {"charcoal": 4, "coal": 10}))
    save.hollow.expedition = Expedition(loot={"charcoal": 8})
    save.summary = Summary(crafted={"charcoal": 3}, resources_spent={"charcoal": 2, "coal": 1})

    save = games.reloaded(game).save

    assert (save.inventory, save.crafts_underway) == ({"coal": 103}, {})
    assert (save.gravestones[0].goods, save.hollow.expedition.loot) == ({"coal": 14}, {"coal": 8})
    assert (save.summary.crafted, save.summary.resources_spent) == ({"coal": 3}, {"coal": 3})
    assert save.run.peaks == {"charcoal": 7, "coal": 103}
    assert save.notes == [Note(NoteKind.EXCHANGED, "charcoal", {"coal": 15})]


def test_a_building_is_cut_by_one_row_and_paid_back_once_with_its_fuel():
    game = games.started()
    games.place(game, "sawmill", count=2, loads=3).charge -= 1
    game.save.forecast = replace(game.save.forecast, tank_dry="sawmill", tank_dry_at=9, horizon=99)
    row = Retired(cost={"stone": 30}, cost_increase=1_500, load={"coal": 2}, load_seconds=5_400)
    buildings = {key: one for key, one in game.content.buildings.items() if key != "sawmill"}
    game.content = replace(
        game.content, buildings=buildings, retired={"buildings": {"sawmill": row}}
    )

    save = games.reloaded(games.reloaded(game)).save

    refund = {"stone": 30 + 75, "coal": 3 * 2}
    assert (save.inventory, save.machines) == (refund, {})
    assert save.notes == [Note(NoteKind.PAID_BACK, "sawmill", refund)]
    # The rest of the forecast stays, as the grace after an update is measured against it.
    assert (save.forecast.tank_dry_at, save.forecast.horizon) == (None, 99)
