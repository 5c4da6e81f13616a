"""The upgrade to version 8 makes up for charcoal and its pit, and notes it for the player."""

import json

import pytest

from game.lifecycle.loading import load_run
from game.state.codec import SAVE
from game.state.digger import Expedition
from game.state.notes import Note, NoteKind
from game.state.run import Gravestone
from game.state.summary import Summary
from game.state.village import CraftOrder, Machine
from game.units import IDLE_SECOND
from tests.support import games


def upgraded(game):
    """Return the game's save, as it is loaded if it was stored by version 7."""
    stored = json.loads(SAVE.dump(game.save)) | {"version": 7}
    save, broken = load_run(json.dumps(stored).encode(), game.content, games.seeds)
    assert broken == []
    return save


def test_charcoal_becomes_coal_wherever_it_lies_and_its_peak_is_kept():
    game = games.started()
    save = game.save
    save.inventory, save.run.peaks = {"charcoal": 1, "coal": 100}, {"charcoal": 7, "coal": 100}
    save.crafts_underway["charcoal"] = CraftOrder(2, 600)
    save.gravestones.append(Gravestone(1, 1, {"charcoal": 4, "coal": 10}))
    save.hollow.expedition = Expedition(loot={"charcoal": 8})
    save.summary = Summary(crafted={"charcoal": 3}, resources_spent={"charcoal": 2, "coal": 1})

    save = upgraded(game)

    assert (save.inventory, save.crafts_underway) == ({"coal": 103}, {})
    assert (save.gravestones[0].goods, save.hollow.expedition.loot) == ({"coal": 14}, {"coal": 8})
    assert (save.summary.crafted, save.summary.resources_spent) == ({"coal": 3}, {"coal": 3})
    assert save.run.peaks == {"charcoal": 7, "coal": 103}
    assert save.notes[-1] == Note(NoteKind.CHARCOAL_EXCHANGED, {"coal": 3})


def test_a_player_who_has_used_all_their_charcoal_is_still_told():
    game = games.started()
    game.run.peaks = {"charcoal": 7}

    assert upgraded(game).notes[-1] == Note(NoteKind.CHARCOAL_EXCHANGED)


@pytest.mark.parametrize(("seconds", "fuel"), [(0, {}), (5_400, {"wood": 4}), (5_401, {"wood": 8})])
def test_a_charcoal_pit_is_paid_back_with_its_fuel(seconds, fuel):
    game = games.started()
    game.save.machines["charcoal_pit"] = Machine(count=1, charge=seconds * IDLE_SECOND)
    forecast = game.save.forecast
    forecast.tank_dry, forecast.tank_dry_at, forecast.horizon = "charcoal_pit", 9, 99

    save = upgraded(game)

    refund = {"dirt": 40, "brick": 10, **fuel}
    assert (save.inventory, save.machines) == (refund, {})
    assert save.notes[-1] == Note(NoteKind.PIT_PAID_BACK, refund)
    # The rest of the forecast stays, as the grace after an update is measured against it.
    assert (save.forecast.tank_dry_at, save.forecast.horizon) == (None, 99)
