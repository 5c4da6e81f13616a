"""What the fixture of 0.3.0 holds, read from its stored bytes and with none of today's rules.

`test_releases.py` can protect only what a fixture contains. Each case here names a player of the
fixture, so it also shows where to find an example.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from hashlib import blake2b

import pytest

from tests.support.releases import RELEASES

(RELEASE,) = (path for path in RELEASES if path.name == "0.3.0")
SCENE = json.loads((RELEASE / "scene.json").read_text())
IDS = {name: user_id for name, (user_id, _) in SCENE["players"].items()}

IN_A_SAVE = {
    "an early line": ("young", lambda save: 0 < save["run"]["days_survived"] < 15),
    "a late line": ("saviour", lambda save: save["run"]["days_survived"] > 100),
    "five relics": ("saviour", lambda save: len(save["relics"]["kept"]) == 5),
    "glass on order under the Stubborn Fossil": (
        "fossil",
        lambda save: (
            "stubborn_fossil" in save["relics"]["kept"].values()
            and save["crafts_underway"]["glass"]["batches"] >= 4
        ),
    ),
    "marks": ("saviour", lambda save: any(omen["marks"] for omen in save["omens"]["met"])),
    "an open trial with work done": (
        "young",
        lambda save: any(save["omens"]["trial"]["done"].values()),
    ),
    "an heir's traits": ("saviour", lambda save: len(save["run"]["traits"]) == 2),
    "ancestors with traits": ("saviour", lambda save: any(a["traits"] for a in save["lineage"])),
    "gold, and a visit of the scout": (
        "saviour",
        lambda save: save["inventory"]["gold"] and save["council"]["scout_depth"],
    ),
    "perks": ("saviour", lambda save: save["training"]["perks"]),
    "charcoal in store": ("collier", lambda save: save["inventory"]["charcoal"]),
    "charcoal on order": ("collier", lambda save: save["crafts_underway"]["charcoal"]["batches"]),
    "charcoal in the forge's hopper": ("collier", lambda save: save["machines"]["forge"]["charge"]),
    "a loaded charcoal pit": ("collier", lambda save: save["machines"]["charcoal_pit"]["charge"]),
    "charcoal in a gravestone": (
        "mourner",
        lambda save: save["gravestones"][-1]["goods"]["charcoal"],
    ),
    "halls being cut": (
        "saviour",
        lambda save: save["refuge"]["halls"] and save["refuge"]["cutting"],
    ),
    "souls below": ("saviour", lambda save: save["refuge"]["souls"]),
    "an order to seal": (
        "saviour",
        lambda save: save["refuge"]["seals_at_breach"] and not save["refuge"]["is_sealed"],
    ),
}
ENDINGS = {
    "door": "sealed",
    "scattered": "scattered",
    "emptied": "emptied",
    "long_summer": "long_summer",
    "cold_field": "cold_field",
}
IN_THE_TABLES = {
    "a siege under way, with watches and its post": """
        holds JOIN watches USING (guild_id) JOIN posts USING (guild_id)
        WHERE holds.due_at AND siege = json_extract(CAST(hold AS TEXT), '$.number')
            AND user_id = :helper AND kind = 'siege' AND message_id""",
    "a ringing bell with an answer and its post": """
        bells JOIN bell_answers ON bell_id = bells.id JOIN posts USING (guild_id)
        WHERE outcome IS NULL AND bells.user_id = :ringer AND bell_answers.user_id = :helper
            AND kind = 'bell' AND message_id""",
    "an answer by someone since erased": "bell_answers WHERE user_id IS NULL",
    "a finished season with its winner": """
        closed_seasons JOIN winners USING (season) JOIN trials USING (season, user_id)
        WHERE user_id = :winner AND points > 0 AND players = 2""",
    "a prize role that is held": """
        prize_roles WHERE user_id = :winner AND held_role_id = role_id AND is_given""",
    "a private player": """
        players WHERE user_id = :private
            AND json_extract(CAST(profile AS TEXT), '$.settings.private_replies')""",
    "a hidden player": "hidden JOIN runs USING (user_id) WHERE user_id = :hidden",
    "a blocked player": "blocks JOIN runs USING (user_id) WHERE user_id = :blocked",
    "an erased player": """
        forgotten WHERE mark = :erased_mark AND :erased NOT IN (SELECT user_id FROM runs)""",
}


@pytest.fixture(scope="module")
def db():
    with closing(
        sqlite3.connect(f"{(RELEASE / 'mawbound.sqlite').as_uri()}?mode=ro", uri=True)
    ) as db:
        yield db


def save_of(db, name):
    (stored,) = db.execute("SELECT save FROM runs WHERE user_id = ?", [IDS[name]]).fetchone()
    return json.loads(gzip.decompress(stored))


@pytest.mark.parametrize("thing", IN_A_SAVE)
def test_a_save_holds(db, thing):
    name, holds = IN_A_SAVE[thing]
    assert holds(save_of(db, name))


def test_each_ending_has_a_line(db):
    assert {name: save_of(db, name)["run"]["ending"] for name in ENDINGS} == ENDINGS


@pytest.mark.parametrize("thing", IN_THE_TABLES)
def test_the_tables_hold(db, thing):
    erased = SCENE["erased"]
    mark = blake2b(erased.to_bytes(8), digest_size=6, person=b"forgotten").digest()
    names = IDS | {"erased": erased, "erased_mark": mark}
    assert db.execute(f"SELECT 1 FROM {IN_THE_TABLES[thing]}", names).fetchone()
