from datetime import UTC, datetime

import pytest

from bot.demo import markdown
from bot.screens.kit import event_words, frame, need_words, words
from bot.screens.kit.sources import source
from bot.screens.problems.refusals import refused
from game.content import load_content
from game.content.line import Measure, Requirement
from game.refusals import Reason, Refusal
from game.state.events import Event, Happened

CONTENT = load_content()

SUBJECTS = {Happened.TALE_ANSWERED: "garden.dig", Happened.TALE_UPSHOT: "garden.dig.0"}
SUBJECTS |= {Happened.OMEN_BEGAN: "moult", Happened.TRIAL_JUDGED: "moult"}
SUBJECTS |= {Happened.ROOM_OPENED: "stonebed"}
SUBJECTS |= {Happened.FEAT_DONE: "lure"}
SUBJECTS |= {kind: "garden" for kind in Happened if kind.name.startswith("REQUEST_")}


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
    (shown,) = markdown.lines(words.plain(typed), datetime.now(UTC))

    assert shown.plain == typed
    assert "<@" not in words.plain(typed)
    assert "://" not in words.plain(typed).replace("\\:", "")


def test_right_to_left_text_cannot_turn_its_neighbours():
    assert words.plain("\u05d0\u05d1\u202e\n") == "\u2068\u05d0\u05d1  \u2069"


@pytest.mark.parametrize(
    ("number", "ordinal"),
    [(3, "third"), (11, "11th"), (21, "21st"), (112, "112th"), (502, "502nd")],
)
def test_generations_are_counted_in_english(number, ordinal):
    assert words.ordinal(number) == ordinal


@pytest.mark.parametrize("reason", Reason)
def test_every_refusal_is_a_sentence_with_a_way_on(reason):
    need = Requirement(measure=Measure.DEPTH, at_least=5)
    screen = refused(Refusal(reason, "stone", 3, 1, "stone_pick", {"wood": 2}, {}, need))

    text = screen.embeds[0].description
    assert text.endswith((".", "?"))
    assert "_" not in text
    assert screen.rows[0]


@pytest.mark.parametrize("kind", Happened)
def test_every_event_is_a_sentence(kind):
    text = event_words.event(CONTENT, Event(kind, 0, 0, SUBJECTS.get(kind, "hunting_lodge"), 2))

    assert text.lstrip("*👑 ")[0].isupper() or text.startswith("hunting lodge")
    assert text.endswith(".")


def test_every_requirement_in_the_tables_is_worded_without_its_id():
    needs = [look.deed for look in CONTENT.looks.values() if look.deed]
    needs += [goal.needs for goal in CONTENT.goals.values()]
    for table in (CONTENT.recipes, CONTENT.buildings):
        needs += [need for entry in table.values() for need in entry.needs]

    assert not [text for need in needs if "_" in (text := need_words.requirement(CONTENT, need, 0))]


def test_a_shortage_of_anything_craftable_points_to_the_workshop():
    assert {source(CONTENT, key)[1].label for key in CONTENT.recipes} == {"Workshop"}


@pytest.mark.parametrize("long", ["**+1 stone**\n" * 600, "**+1**, " * 900, "x" * 5000])
def test_a_text_too_long_for_discord_keeps_its_other_paragraphs_and_whole_markup(long):
    text = frame.fitted(["First.", long, "", "Last."])

    assert len(text) <= 4096
    assert text.startswith("First.\n\n")
    assert text.endswith("\n\nLast.")
    assert text.count("**") % 2 == 0
    assert ("more than fits" in text) == (" " in long)


def test_a_tale_that_shares_its_id_keeps_its_own_name_and_takes_no_other():
    for key, tale in CONTENT.tales.items():
        assert tale.name in event_words.event(CONTENT, Event(Happened.REQUEST_OPENED, 0, 0, key))
    for key, omen in CONTENT.omens.items():
        assert words.name(CONTENT, key) == omen.name
