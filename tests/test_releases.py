"""A released version's database, exports and buttons keep working, however the game is tuned."""

import json
import re
import sqlite3
from contextlib import closing
from fnmatch import fnmatchcase
from functools import reduce

import discord
import pytest
from pydantic_core import to_jsonable_python

from bot.routes import codec
from db.compression import unpack
from game.refusals import Refusal
from tests.support import releases
from tests.support.conversions import convert
from tests.support.crawler import put_back, rows_of
from tests.support.world import Shown

pytestmark = pytest.mark.parametrize("release", releases.RELEASES, ids=lambda path: path.name)

RETIRED: dict[str, str | None] = (
    {
        f"{stored}.{wording}": None  # Derived now, and still exported.
        for stored in ("runs.*.summary", "notices.*.summary", "unread.*.returns")
        for wording in ("warnings", "elapsed_display")
    }
    | {"runs.*.warned_at": None}
    | {
        f"players.*.settings.{kind}_dm": f"dms.{kind}"
        for kind in ("warning", "death", "queue_empty", "shifts_full", "digest")
    }
    | {"*.maw.days_behind": None, "*.maw.sated_until": None}  # A condition now.
    # An omen has one answer now. tests/game/systems/omens checks what its trial is turned into.
    | {"runs.*.omens.trial": "current", "*.omens.trial.done": None, "*.omens*.marks": None}
    | {"export.*.omens.*.done": None}
    | {"*.council.scout_depth": None, "*.council.offers_taken": None, "*.traits_met": None}
    # Fields of routes, whose names begin with a capital. A button holds only their values.
    | {"[A-Z]*.occasion": "terms_hash", "[A-Z]*.offer": "terms_hash", "[A-Z]*.picks": "selected"}
    | {"OrderMaterials.bits": "material_bits", "[A-Z]*.dared": "challenge_bits"}
)
"""Each key that a release stored or exported and that is gone, with where its value now is.

As in `{"*.run.old_name": "new_name", "*.hands.rocks": None}`. A failure prints the path to match.
"""

WORKED_OUT = (
    # From the tables or the present version, so the key must stay and its value may differ.
    "*.version",
    "*.rules_version",
    "*.forecast.*",
    "bells.*.falls_at",
    "*.summary.warnings",
    "export.*.units.*",
    "export.*.tasks.*.tool",
    "export.*.tasks.*.duration",
    # Moved by every turn, or by the hold on a clock whose rules have changed.
    "runs.*.revision",
    "runs.*.due_at",
    "runs.*.carry",
    "runs.*.may_warn",
    "posts.*/bell/*.asked",  # Each turn of a ringer asks for their post to be brought up to date.
)
RENEWED_AT_START = {"synced", "heartbeat", "sqlite_sequence"}
DROPPED_TABLES = {"tallies", "bands", "stretches"}  # They held only counts of the rows of `bests`.
NO_LONGER_READ = {
    "0.1.0": {
        "AnswerRequest",
        # These spend something, and their buttons held no hash of the price.
        *("ChoosePerk", "Dig", "FillTank", "Gather", "OpenGravestone"),
        *("OrderCraft", "PutUp", "RaiseWall", "TrimQueue", "Trade"),
    },
    # The scout has gone, and the other two held the number of an heir.
    **{name: {"Trade", "CarryOn", "HandOn"} for name in ("0.2.0", "0.2.0-schema-15", "0.3.0")},
}
"""By release, the routes whose buttons now only open the panel."""
REPLACED_BY_WORK = {"MakeMove", "KeepDigging"}
"""The same, for every release."""
PRICED = {
    "AnswerTale",
    "PutUp",
    "FillTank",
    "OrderCraft",
    "MakeOffering",
    "OpenGravestone",
    "HoldRitual",
}
"""Old buttons whose price may have changed since. They then open the present page."""
OF_ANOTHER_MOMENT = {"TakeDoor", "LeaveHollow"}
"""Sampled on a trip that the database does not hold."""
DOCUMENTS = {"save", "profile", "snapshot", "news"}


def routes_no_longer_read(release):
    return NO_LONGER_READ.get(release.name, set()) | REPLACED_BY_WORK


def matching(path, patterns):
    return next((pattern for pattern in patterns if fnmatchcase(path, pattern)), None)


def losses(then, now, path):
    """Where `now` lacks or differs from `then`. It may have more keys."""
    if matching(path, WORKED_OUT):
        return
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            retired = matching(f"{path}.{key}", RETIRED)
            place = RETIRED[retired] if retired else key
            *parents, last = place.split(".") if retired and place else [place]
            holder = reduce(lambda inner, name: inner.get(name, {}), parents, now)
            if last in holder:
                yield from losses(value, holder[last], f"{path}.{key}")
            elif place is not None:
                yield f"{path}.{key} is gone"
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from losses(*pair, f"{path}.{index}")
    elif then != now:
        yield f"{path} was {then!r:.80}, and is {now!r:.80}"


def document(stored):
    return json.loads(unpack(stored) if isinstance(stored, bytes) else stored)


def tables(database):
    """Every row by its primary key, with its documents parsed."""
    found = {}
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as db:
        db.row_factory = sqlite3.Row
        for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'"):
            keys = [c["name"] for c in db.execute(f"PRAGMA table_info({table})") if c["pk"]]
            found[table] = {
                "/".join(str(row[key]) for key in keys): {
                    name: document(value) if value and name in DOCUMENTS else value
                    for name, value in dict(row).items()
                }
                for row in db.execute(f"SELECT * FROM {table}")
            }
    return found


async def test_every_stored_value_outlives_a_turn(release, settings, errors):
    then = tables(release / "mawbound.sqlite")
    async with releases.resumed(release, settings) as (world, cast):
        for player in cast.values():
            await world.bot.turns.run_job_turn(player.id)
        now = tables(settings.database)

    for key, run in then["runs"].items():
        assert now["runs"][key]["revision"] > run["revision"], "the present code wrote nothing"
        convert(run["save"])
    assert not now["set_aside"]
    kept = then.keys() - RENEWED_AT_START - DROPPED_TABLES
    assert [loss for table in kept for loss in losses(then[table], now[table], table)] == []


async def test_an_export_only_gains_keys(release, settings, errors):
    async with releases.resumed(release, settings) as (_, cast):
        now = {}
        for name, player in cast.items():
            player.seconds_per_move = 0
            now[name] = await player.export()

    then = releases.exports(release)
    for export in then.values():
        convert(export)
    assert list(losses(then, now, "export")) == []


async def old_message(player, sample):
    view = discord.ui.View()
    if sample["value"] is None:
        view.add_item(discord.ui.Button(label="Old", custom_id=sample["custom_id"]))
    else:
        entry = discord.SelectOption(label="Old", value=sample["value"])
        view.add_item(discord.ui.Select(custom_id=sample["custom_id"], options=[entry]))
    view.stop()
    channel = player.world.bot.get_partial_messageable(player.channel.id)
    return Shown(await channel.send(view=view), {})


def route_text(sample):
    return codec.split(sample["custom_id"])[1] or sample["value"]


def pressed_before(release):
    """Routes that an earlier release wrote letter for letter, which that release's test presses."""
    earlier = releases.RELEASES[: releases.RELEASES.index(release)]
    return {(route_text(s), s["value"]) for path in earlier for s in releases.buttons(path)}


async def test_every_old_button_means_what_it_did_and_is_answered(release, settings, errors):
    async with releases.resumed(release, settings) as (world, cast):
        with closing(sqlite3.connect(settings.database)) as db:
            db.execute("PRAGMA synchronous = OFF")
            rows, pressed = rows_of(db), pressed_before(release)
            for sample in releases.buttons(release):
                text = route_text(sample)
                route, kind = codec.decode(text, world.bot.router.routes), sample["route"]
                if kind in routes_no_longer_read(release):
                    assert route is None
                    continue
                assert type(route).__name__ == kind
                assert list(losses(sample["fields"], to_jsonable_python(vars(route)), kind)) == []
                if (text, sample["value"]) in pressed:
                    continue

                put_back(db, rows)
                player = cast[sample["player"]]
                answer = await player.press(await old_message(player, sample), "Old")
                assert answer.text or answer.files, sample
                assert not re.search("another digger's|Too fast|something broke", answer.text)
                if "That choice has passed" in answer.text:
                    assert kind in PRICED | OF_ANOTHER_MOMENT, sample
        assert all(isinstance(error.__cause__, Refusal) for error in world.env.errors)


def unreadable_buttons(release):
    """The release's buttons that are no longer read, and one of a route that never existed."""
    stored = releases.buttons(release)
    gone = [sample for sample in stored if sample["route"] in routes_no_longer_read(release)]
    return [*gone, {"custom_id": "1:0:NeverKnown[1]", "value": None}]


def owned_by(player, sample):
    _, _, rest = sample["custom_id"].partition(":")
    return sample | {"custom_id": f"{player.id}:{rest}"}


async def test_an_unreadable_button_opens_the_panel_or_the_death_screen_and_never_acts(
    release, settings
):
    async with releases.resumed(release, settings) as (_, cast):
        for name, title in ("busy", "of the line · Day"), ("dead", "has fallen"):
            player = cast[name]
            player.seconds_per_move = 0
            await player.command("status")
            before = await player.game()
            for sample in unreadable_buttons(release):
                message = await old_message(player, owned_by(player, sample))
                answer = await player.press(message, "Old")
                assert title in answer.embeds[0].title, sample
            after = await player.game()
            assert (after.save, after.profile) == (before.save, before.profile)


async def test_someone_elses_unreadable_button_shows_nothing_of_their_run(release, settings):
    async with releases.resumed(release, settings) as (_, cast):
        owner, stranger = cast["busy"], cast["early"]
        for sample in unreadable_buttons(release):
            message = await old_message(stranger, owned_by(owner, sample))
            answer = await stranger.press(message, "Old")
            assert answer.text == "That is another digger's panel. `/status` opens yours."
            assert answer.private
            assert not answer.files
