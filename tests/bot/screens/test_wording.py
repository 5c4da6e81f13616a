import runpy
from dataclasses import MISSING, fields, make_dataclass, replace
from datetime import UTC, datetime

import pytest

from bot.demo import markdown
from bot.screens.home import journal, omen, village
from bot.screens.kit import (
    effect_words,
    event_words,
    forecast_words,
    frame,
    notice_words,
    omen_words,
    routine_words,
    tutorial_words,
    unlock_words,
    words,
)
from bot.screens.kit.item_words import how_to_get
from bot.screens.problems.refusals import refusal_screen
from bot.turns.notice_kinds import NoticeKind
from game.content import effects, load_content, table_index
from game.content.checks import problems
from game.content.effects import Amount, Deal, Effects
from game.content.progression import Measure, Requirement
from game.idle.moves import Verb
from game.idle.status import RunStatus
from game.refusals import Reason, Refusal
from game.state.events import Event, EventKind
from game.state.profile import BESTS, DIGGERS_LOST, LIFETIME_COUNTERS
from game.state.run import Cause
from game.state.save import NoHeir
from game.state.siege import OmenWork
from game.state.village import Judgement
from game.systems.digger.tutorial import Step

CONTENT = load_content()

SUBJECTS = {EventKind.TALE_ANSWERED: "garden.dig", EventKind.TALE_UPSHOT: "garden.dig.0"}
SUBJECTS |= {EventKind.OMEN_BEGAN: "moult", EventKind.OMEN_ENDED: "moult"}
SUBJECTS |= {EventKind.ROOM_OPENED: "stonebed"}
SUBJECTS |= {EventKind.FEAT_DONE: "lure"}
SUBJECTS |= {kind: "garden" for kind in EventKind if kind.name.startswith("REQUEST_")}


@pytest.mark.parametrize(
    "typed",
    [
        "@everyone",
        "<@1>",
        "<t:1:R>",
        "[a](https://example.com) **x**",
        "`a` ~~b~~ _c_",
        "-# x",
        "\\",
    ],
)
def test_a_users_text_shows_as_typed(typed):
    (shown,) = markdown.terminal_lines(words.escape(typed), datetime.now(UTC))

    assert shown.plain == typed
    assert "<@" not in words.escape(typed)
    assert "://" not in words.escape(typed).replace("\\:", "")


def test_right_to_left_text_cannot_turn_its_neighbours():
    assert words.escape("\u05d0\u05d1\u202e\n") == "\u2068\u05d0\u05d1  \u2069"


@pytest.mark.parametrize(
    ("number", "ordinal"),
    [(3, "third"), (11, "11th"), (21, "21st"), (112, "112th"), (502, "502nd")],
)
def test_generations_are_counted_in_english(number, ordinal):
    assert words.ordinal(number) == ordinal


@pytest.mark.parametrize("reason", Reason)
def test_every_refusal_is_a_sentence_with_a_way_on(reason):
    need = Requirement(measure=Measure.DEPTH, at_least=5)
    screen = refusal_screen(Refusal(reason, "stone", 3, 1, "stone_pick", {"wood": 2}, {}, need))

    text = screen.embeds[0].description
    assert text.endswith((".", "?"))
    assert "_" not in text
    assert screen.rows[0]


@pytest.mark.parametrize("kind", EventKind)
def test_every_event_is_a_sentence(kind):
    text = event_words.describe(CONTENT, Event(kind, 0, 0, SUBJECTS.get(kind, "hunting_lodge"), 2))

    assert text.lstrip("*👑 ")[0].isupper() or text.startswith("hunting lodge")
    assert text.endswith(".")


FORECAST_CAUSES = {*Cause} - {Cause.NONE, Cause.ABANDONED, Cause.RETIRED, Cause.SEALED}
WORDED_IN_CODE = {Measure.BUILDING, Measure.LIFETIME, Measure.BEST}


@pytest.mark.parametrize(
    ("module", "table", "members"),
    [
        (routine_words, routine_words._PHRASES, Verb),
        (tutorial_words, tutorial_words._TEXTS, Step),
        (event_words, event_words._FATES, Cause),
        (forecast_words, forecast_words._DEATH_TEMPLATES, FORECAST_CAUSES),
        (frame, frame._COLOURS, RunStatus),
        (journal, journal._DANGERS, FORECAST_CAUSES - {Cause.MAW_BREACH}),
        (unlock_words, unlock_words._TASK_TEMPLATES, {*Measure} - WORDED_IN_CODE),
        (unlock_words, unlock_words._LIFETIME_TOTALS, [*LIFETIME_COUNTERS, DIGGERS_LOST]),
        (unlock_words, unlock_words._PERSONAL_BESTS, BESTS),
        (notice_words, notice_words.WORDING, NoticeKind),
        (omen, omen._WORK_BUTTONS, {*OmenWork} - {OmenWork.OFFERED}),
        (omen_words, omen_words._TASK_TEMPLATES, {*OmenWork} - {OmenWork.OFFERED}),
        (forecast_words, forecast_words._LINE_END_WARNINGS, NoHeir),
        (village, village._REASONS_AND_REMEDIES, {*Judgement} - {Judgement.NONE}),
    ],
)
def test_every_member_of_a_closed_set_has_wording(module, table, members):
    missing = [member for member in members if member not in table]

    assert not missing, f"Add the wording of {missing} to {module.__file__}"


@pytest.mark.parametrize("record", [Amount, Deal, Effects])
def test_a_new_kind_of_effect_with_no_wording_stops_the_bot_as_it_starts(record, monkeypatch):
    extended = make_dataclass(
        record.__name__,
        [("heals", int, 0)],
        namespace={"factors": Effects().factors},
    )
    monkeypatch.setattr(effects, record.__name__, extended)

    with pytest.raises(NotImplementedError, match=rf"{record.__name__}\.heals .*effect_words\.py"):
        runpy.run_path(effect_words.__file__)


@pytest.mark.parametrize(
    ("section", "key", "named"),
    [("stats", "births", "Modifiers.births"), ("switches", "no_heirs", "Switch.NO_HEIRS")],
)
def test_a_stat_or_a_switch_with_no_wording_stops_the_tables_loading(section, key, named):
    rest = {other: text for other, text in getattr(CONTENT.words, section).items() if other != key}

    (problem,) = problems(replace(CONTENT, words=replace(CONTENT.words, **{section: rest})))

    assert problem.startswith(f"words.toml: {section}")
    assert named in problem


@pytest.mark.parametrize(
    ("record", "describe"),
    [
        (Amount, lambda amount: effect_words.describe_deal(CONTENT, Deal(gives={"stone": amount}))),
        (Deal, lambda deal: effect_words.describe_deal(CONTENT, deal)),
        (Effects, lambda lasting: effect_words.describe(CONTENT, lasting)),
    ],
)
def test_every_field_that_a_table_sets_shows_in_the_description(record, describe):
    for where, row in table_index.find_all(CONTENT, record):
        for field in (field for field in fields(record) if field.init):
            default = field.default_factory() if field.default is MISSING else field.default
            if repr(getattr(row, field.name)) != repr(default):
                without = replace(row, **{field.name: default})
                assert describe(without) != describe(row), f"{where}: {field.name} is not shown"


def test_every_requirement_in_the_tables_is_worded_without_its_id():
    needs = [look.unlocked_by for look in CONTENT.looks.values() if look.unlocked_by]
    needs += [goal.needs for goal in CONTENT.goals.values()]
    for table in (CONTENT.recipes, CONTENT.buildings):
        needs += [need for entry in table.values() for need in entry.needs]

    assert not [text for need in needs if "_" in (text := unlock_words.describe(CONTENT, need, 0))]


def test_a_shortage_of_anything_craftable_points_to_the_workshop():
    assert {how_to_get(CONTENT, key)[1].label for key in CONTENT.recipes} == {"Workshop"}


@pytest.mark.parametrize("long", ["**+1 stone**\n" * 600, "**+1**, " * 900, "x" * 5000])
def test_a_text_too_long_for_discord_keeps_its_other_paragraphs_and_whole_markup(long):
    text = frame.fit_to_embed(["First.", long, "", "Last."])

    assert len(text) <= 4096
    assert text.startswith("First.\n\n")
    assert text.endswith("\n\nLast.")
    assert text.count("**") % 2 == 0
    assert ("more than fits" in text) == (" " in long)


def test_a_tale_that_shares_its_id_keeps_its_own_name_and_takes_no_other():
    for key, tale in CONTENT.tales.items():
        assert tale.name in event_words.describe(
            CONTENT, Event(EventKind.REQUEST_OPENED, 0, 0, key)
        )
    for key, entry in CONTENT.omens.items():
        assert words.name(CONTENT, key) == entry.name
