import json
import os
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.demo import markdown
from bot.demo.controls import Control, InputError, find
from tests.support.process import MAWBOUND

SCRIPT = """\
/dig
/Calling calling: Miner
news
press answer the bell
press stand watch
/craft item:bri
/server named:true
/skip hours:8
/status
/dig goal:iron ore tiles:3
/craft item:stone?
/stats
/dig dpeth:3
/dig tiles:many
/top board:widest
/data
/server chronicle:?
press Polish the Maw
press workshop
/skip 200
press carry on
/lineage
/data export
"""


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The script, piped as Windows would save it, and what was printed for each of its lines."""
    folder = tmp_path_factory.mktemp("demo")
    env = os.environ | {"MAWBOUND_DATABASE": str(folder / "real.db"), "TMPDIR": str(folder)}
    script = SCRIPT.replace("\n", "\r\n").encode("utf-8-sig")
    argv = [MAWBOUND, "demo", "--terminal"]
    done = subprocess.run(argv, input=script, capture_output=True, env=env, cwd=folder, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    _, *parts = re.split(r"^> (.*)\n", done.stdout.decode(), flags=re.MULTILINE)
    return folder, dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("/Calling calling: Miner", "In #village: a bell, a siege, a chronicle. Type “news”."),
        ("news", "bell is ringing"),
        ("press answer the bell", "You gave a shift"),
        ("press stand watch", "You have 1 watch"),
        ("/Calling calling: Miner", "is a Miner"),
        ("/status", "While you were away (8 h)"),
        ("/dig goal:iron ore tiles:3", "Iron ore"),
        ("/craft item:stone?", "stone_pick"),
        ("/craft item:bri", "kiln"),
        ("/stats", "Did you mean /status?"),
        ("/dig dpeth:3", "There is no option “dpeth”"),
        ("/dig tiles:many", "must be a whole number"),
        ("/top board:widest", "must be one of season, race, days, depth"),
        ("/server chronicle:?", "village"),
        ("/data", "/data export"),
        ("press Polish the Maw", "no button or menu entry “Polish the Maw”"),
        ("press workshop", "Stone pick"),
        ("press carry on", "second of the line"),
        ("/lineage", "2 generations"),
    ],
)
def test_each_line_gets_its_answer(played, line, printed):
    assert printed in played[1][line]


def test_the_neighbours_are_not_mentioned_during_the_tutorial(played):
    assert "#village" not in played[1]["/dig"]


def test_the_player_has_a_name_that_reads_well_in_a_post(played):
    assert "Robin" in played[1]["press stand watch"]


def test_skipped_time_brings_the_warning_and_then_the_death(played):
    _, warning, death = played[1]["/skip 200"].split("DM from the bot")
    assert "is in danger" in warning
    assert "in 12 hours" in warning
    assert "[Carry on]" in death
    assert death.count("#village") == 1


def test_the_channel_where_the_neighbours_type_is_not_shown(played):
    assert "backstage" not in "".join(played[1].values())


def test_no_raw_markdown_is_printed(played):
    assert "**" not in "".join(played[1].values())


def test_the_export_can_be_opened_after_the_demo_has_ended(played):
    (path,) = re.findall("Saved to (.*)", played[1]["/data export"])
    assert json.loads(Path(path).read_bytes())["run"]["generation"] == 2


def test_the_demo_leaves_no_database_and_never_touches_the_real_one(played):
    assert list(played[0].rglob("*.db")) == []


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("**Walls** hold *19 h*, see `/wall`", ["Walls hold 19 h, see /wall"]),
        (r"<@1> in <#2>, not \<@1>", ["@you in #general, not <@1>"]),
        ("<:iron_ore_1f:12> 3 ore, **<:gold_2a:13> gold**", ["3 ore, gold"]),
        ("</data export:5> `<@1>`", ["/data export <@1>"]),
        ("- __one__", ["- one"]),
        ("-# small\n\nnext", ["small", "", "next"]),
        (r"\*\*x\*\* \<t:0:R>", ["**x** <t:0:R>"]),
        ("<t:7200:R>, <t:-172800:R>, <t:60:t>", ["in 2 hours, 2 days ago, 00:01"]),
        ("```\n**as is**\n```", ["**as is**"]),
    ],
)
def test_markdown_and_timestamps_read_as_they_do_in_discord(source, printed):
    lines = markdown.terminal_lines(
        source, now=datetime.fromtimestamp(0, UTC), names={1: "you", 2: "general"}
    )
    assert [line.plain for line in lines] == printed


def test_bold_spans_lines_and_each_line_keeps_its_kind():
    lines = markdown.read("**one\n- two**\n\n-# three\\\nfour", datetime.now(UTC), {})
    assert [(line.kind, [(span.text, span.styles) for span in line.spans]) for line in lines] == [
        ("plain", [("one", ("bold",))]),
        ("item", [("two", ("bold",))]),
        ("plain", []),
        ("small", [("three\\", ())]),
        ("plain", [("four", ())]),
    ]


def test_a_whole_label_beats_a_longer_one_and_a_tie_is_never_guessed():
    among = [Control(label, label, False) for label in ("Dig all 8", "Dig", "Raise a", "Raise b")]
    assert find(among, " DIG ").label == "Dig"
    assert find(among, "all 8").label == "Dig all 8"
    with pytest.raises(InputError, match="Raise a, Raise b"):
        find(among, "raise")
