"""A save outlives changes to the code and to the tables."""

import json
from dataclasses import replace

import pytest

from game.content import load_content
from game.content.retired import Retired
from game.core import Game
from game.lifecycle.loading import load_profile, load_run
from game.lifecycle.manager import GameManager
from game.state import codec
from game.state.codec import PROFILE, SAVE
from game.state.events import EventKind
from game.state.notes import Note, NoteKind
from game.state.siege import Layer
from game.state.upgrades import SAVE_VERSION, NewerSave, Upgrade
from game.units import DAY
from tests.support.games import away, fall, late, seeds

CONTENT = load_content()


@pytest.fixture
def game():
    game = late(5)
    away(game, DAY)
    return game


def opened(document, content=CONTENT):
    data = document if isinstance(document, bytes) else json.dumps(document).encode()
    return load_run(data, content, lambda: seeds(99))


def test_a_save_with_no_version_is_of_the_first_and_is_upgraded(game):
    old = json.loads(SAVE.dump(game.save))
    del old["version"]
    old["summary"] |= {"elapsed_display": "6 h", "warnings": ["The Maw is at your gates."]}

    save, broken = opened(old)

    game.save.omens = save.omens  # A run of that age had none, and is given notice of them.
    game.save.notes = [Note(NoteKind.WORK_AND_BRACE)]
    assert (save, broken) == (game.save, [])
    assert json.loads(SAVE.dump(save))["version"] == SAVE_VERSION


def test_upgrades_run_in_order_from_the_stored_version(monkeypatch):
    def step(number):
        return Upgrade(profile=lambda profile: profile.setdefault("steps", []).append(number))

    monkeypatch.setattr(codec, "UPGRADES", [step(2), step(3), step(4)])
    profile, save = {}, {}

    codec.PROFILE.upgrade(profile, 2)
    codec.SAVE.upgrade(save, 2)

    assert (profile, save) == ({"steps": [3, 4]}, {})


@pytest.mark.parametrize("cut", [None, 200])
def test_a_newer_save_or_profile_is_refused_and_never_mended(game, cut):
    def newer(data):
        return json.dumps(json.loads(data) | {"version": SAVE_VERSION + 1}).encode()[:cut]

    with pytest.raises(NewerSave, match="newer version"):
        opened(newer(SAVE.dump(game.save)))
    with pytest.raises(NewerSave):
        load_profile(newer(PROFILE.dump(game.profile)), CONTENT)


@pytest.mark.parametrize(("section", "field"), [("run", "days_survived"), ("survival", "well")])
def test_a_field_renamed_with_no_upgrade_is_damage_so_the_original_is_kept(game, section, field):
    data = SAVE.dump(game.save).replace(f'"{field}":'.encode(), b'"renamed":', 1)

    save, broken = opened(data)

    assert broken == [section]
    assert (save.run.blocks_mined, save.survival) == (game.run.blocks_mined, game.save.survival)


def without(table, key, heir=None):
    """The tables with an entry gone: retired, renamed to `heir`, or for None just deleted."""
    entries = dict(getattr(CONTENT, table))
    entry = entries.pop(key)
    if heir:
        entries.setdefault(heir, entry)
    retired = {} if heir is None else {table: {key: Retired(becomes=heir)}}
    return replace(CONTENT, retired=retired, **{table: entries})


@pytest.mark.parametrize("heir", [None, ""])
def test_a_tale_that_is_gone_harms_no_save(game, heir):
    key = game.save.council.request = next(iter(CONTENT.tales))
    GameManager(game).apply(lambda game: game.emit(EventKind.REQUEST_DENIED, key))
    content = without("tales", key, heir)

    save, broken = opened(SAVE.dump(game.save), content)

    assert (broken, save.council.request) == ([], "")
    assert save.journal == [event for event in game.save.journal if event.subject != key]
    away(Game(save, game.profile, content), 4 * DAY)


@pytest.mark.parametrize(
    "table", ["materials", "picks", "buildings", "skills", "callings", "looks", "challenges"]
)
def test_a_renamed_id_is_followed_everywhere_and_nothing_is_lost(game, table):
    fall(game)
    game.profile.looks_announced = list(CONTENT.looks)
    stored = SAVE.dump(game.save) + PROFILE.dump(game.profile)
    key = next(key for key in reversed(getattr(CONTENT, table)) if f'"{key}"'.encode() in stored)
    content = without(table, key, "renamed")

    save, broken = opened(SAVE.dump(game.save), content)
    profile, broken_too = load_profile(PROFILE.dump(game.profile), content)

    assert broken + broken_too == []
    renamed = stored.replace(f'"{key}"'.encode(), b'"renamed"')
    assert SAVE.dump(save) + PROFILE.dump(profile) == renamed


def test_a_material_merged_into_another_adds_to_it(game):
    held = game.save.inventory

    save, broken = opened(SAVE.dump(game.save), without("materials", "dirt", "clay"))

    assert (broken, save.inventory["clay"]) == ([], held["dirt"] + held["clay"])


def test_two_challenges_that_become_one_keep_the_better_record(game):
    game.profile.bests = {"black_rot": 30, "two_fronts": 20}
    content = without("challenges", "black_rot", "two_fronts")

    assert load_profile(PROFILE.dump(game.profile), content)[0].bests == {"two_fronts": 30}
    assert opened(SAVE.dump(game.save), content)[0].run.challenges == ["two_fronts"]


@pytest.mark.parametrize(("heir", "is_damage"), [("", False), (None, True)])
def test_goods_go_quietly_only_if_the_tables_retire_them(game, heir, is_damage):
    front = game.save.maw.fronts[0]
    front.layers = [Layer("brick", 5, 5), Layer("stone", 7, 7)]

    save, broken = opened(SAVE.dump(game.save), without("materials", "brick", heir))

    assert "brick" not in save.inventory
    assert save.maw.fronts[0].layers == [Layer("stone", 7, 7)]
    assert {"inventory", "maw"} <= set(broken) if is_damage else broken == []
