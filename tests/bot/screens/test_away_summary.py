"""Over whole scripted runs, every away summary is true, and every warning is on the screen.

`THOROUGH=40 pytest -s` on this file plays 40 times as many, and prints counts.
"""

import json
from collections import Counter
from dataclasses import dataclass

import pytest

from balance.casual import Absent, Casual
from balance.devoted import Devoted
from balance.playthrough import Playthrough
from bot.screens.gambles.hollow import black_hollow
from bot.screens.home.ledger import ledger
from bot.screens.home.panel import panel
from bot.screens.kit import frame, icons
from bot.screens.line import calling, death
from bot.screens.player.notices import notice_dm
from bot.screens.work.mine import mine_page
from bot.turns.turn import Turn
from db.notices import Notice
from game.content import load_content
from game.idle.warnings import check_warnings
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.loading import load_run
from game.lifecycle.manager import GameManager
from game.state.codec import SAVE
from game.state.events import EventKind
from game.state.run import Cause
from game.state.summary import Summary
from game.systems.digger.death import has_heir, line_has_ended
from game.systems.stores.accounting import GATE, WALL
from game.units import DAY, FOOD, HOUR, SOULS, WATER
from tests.support import games
from tests.support.edge_saves import examples
from tests.support.panel_sizes import Fitful
from tests.support.phase_recorder import PhaseRecorder
from tests.support.screen_amounts import amounts_in_away_summary


@dataclass(frozen=True, kw_only=True)
class Onlooker(Absent):
    """Looks every ten hours and does nothing, so that every store and wall fails."""

    def next_visit(self, play):
        return play.now + 10 * HOUR


def players(number):
    """Four lines for the suite, and longer ones as well when it is thorough."""
    yield Casual()
    yield Fitful(challenges=("black_rot", "two_fronts"))
    yield Onlooker()
    yield Onlooker(challenges=("lone_villager",))
    if number:
        yield from (Devoted(), Fitful(), Casual(challenges=("brittle_world", "lone_villager")))


def turn_of(game, summary=None):
    return Turn(1, game, None, game.save.forecast, 0, 0, summary or Summary())


def text_of(screen):
    (shown,) = screen.embeds
    assert len(shown.description) <= 4096
    assert "more than fits" not in shown.description
    return shown.description


def dm(game, kind):
    return text_of(notice_dm(Notice(1, kind, 0, "", 1, "", 0, None), turn_of(game)))


def check_amounts(content, text, happened):
    told = amounts_in_away_summary(content, text)
    assert {"Dug", "Made"} <= told.keys(), text
    assert "Lost" in told or "Died" in told, text
    for head in {*told, *happened}:
        for good in {*told[head], *happened[head]}:
            rounding = 1 if good in (FOOD, WATER, WALL, GATE) else 0
            error = abs(told[head][good] - happened[head][good])
            assert error <= rounding, (head, good, happened[head][good], text)


def stakes_of(game):
    """The words that each stake needs, found by leaving a copy of the run alone."""
    stakes = {}
    if line_has_ended(game):
        return stakes
    ahead = games.clone(game)
    if game.run.is_dead:
        games.act(ahead, continue_as_relative)
    if ahead.save.maw.breaches >= 2:
        stakes["last breach"] = "ends the line"
    if game.run.is_dead:
        return stakes
    if any(not (front.layers or front.walk_seconds) for front in game.save.maw.fronts):
        stakes["gate"] = "wall, and the Maw is"
    ahead.events.clear()
    games.away(ahead, 12 * HOUR)
    runs_out = any(event.kind is EventKind.STORE_EMPTY for event in ahead.events)
    is_out = game.save.survival.food.short or game.save.survival.water.short
    if game.save.village.population and (runs_out or is_out):
        stakes["famine"] = "Villagers will die without"
    games.away(ahead, game.rules.time.near_days * DAY - 12 * HOUR)
    if line_has_ended(ahead):
        stakes["last death"] = "ends the line"
    return stakes


def check_stakes(game, texts, seen):
    stakes = stakes_of(game)
    seen.update(f"stake: {name}" for name in stakes)
    for text in texts:
        assert all(words in text for words in stakes.values()), (stakes, text)


def check_return(game, events, happened, seen):
    manager = GameManager(game)
    manager.renew_stale_forecast()
    turn = turn_of(game, manager.take_summary())
    other = (mine_page, black_hollow, calling.calling_page)[seen["returns"] % 3]
    texts = [text_of(panel(turn, with_picture=False)), text_of(other(turn))]
    broken = [event.subject for event in events if event.kind is EventKind.PICK_BROKE]
    for text in texts:
        check_amounts(game.content, text, happened)
        assert all(f"{game.content.picks[key].name} broke" in text for key in broken), text
    check_amounts(game.content, text_of(ledger(turn)), happened)
    texts.append(dm(game, "death" if game.run.is_dead else "digest"))
    check_stakes(game, texts, seen)
    seen["returns"] += 1
    seen.update(f"{head}" for head, amounts in happened.items() if amounts)
    seen["deaths"] += game.run.is_dead
    if game.run.is_dead and has_heir(game):
        heir = manager.act(continue_as_relative)
        first = panel(done := turn_of(game), death.succession_text(done, heir), with_picture=False)
        check_stakes(game, [text_of(first)], seen)


def test_every_return_names_what_was_dug_made_and_lost_and_every_stake(monkeypatch):
    witness, seen = PhaseRecorder(monkeypatch), Counter()
    for number in examples(1):
        for player in players(number):
            play = Playthrough(player, number, load_content())
            while not play.is_over:
                play.manager.take_summary()  # The hours of a trip are told at its end.
                play.manager.renew_forecast()  # As the bot does after every action.
                play.game.events.clear()
                happened = witness.watch(play.game, play.stay_away)
                if play.game.save.summary.elapsed_seconds >= HOUR // 4:
                    check_return(games.clone(play.game), play.game.events, happened, seen)
                play.visit()
            seen["lines"] += 1

    print(dict(sorted(seen.items())))  # noqa: T201
    assert seen.keys() >= {"Dug", "Made", "Gained", "Lost", "Died", "Went down to the refuge"}
    assert seen.keys() >= {f"stake: {n}" for n in ("gate", "famine", "last breach", "last death")}


def test_the_longest_absence_of_the_latest_line_fits_whole_on_the_longest_pages():
    """Far more than play can bring: every material under every head."""
    game = games.late()
    content, summary = game.content, games.away(game, DAY)
    many = dict.fromkeys(content.materials, 9_999)
    summary.resources_gained = {key: 3 * amount for key, amount in many.items()}
    summary.dug, summary.given, summary.resources_spent = many, many, many
    summary.villagers_lost_hunger = summary.villagers_lost_ritual = 100
    check_warnings(game, summary)
    turn = turn_of(game, summary)

    for screen in (panel(turn, with_picture=False), calling.calling_page(turn), mine_page(turn)):
        (shown,) = screen.embeds
        told = amounts_in_away_summary(content, shown.description)
        assert len(shown.description) <= 4096
        assert all(many.keys() <= told[head].keys() for head in ("Dug", "Made", "Gained"))
        assert told["Died"][SOULS] >= 200


def test_what_is_spared_is_cut_last():
    returns, page = "dug\n" * 700, "rule\n" * 400

    assert frame.fit_to_embed([returns, page], [returns]).startswith(returns)


@pytest.mark.parametrize(
    ("challenges", "relic", "warnings"),
    [
        ((), "short_straw", ["The Short Straw took 3 of the village."]),
        (("black_rot",), None, ["Black Rot took 4 of the village."]),
        (
            ("black_rot",),
            "short_straw",
            ["Black Rot took 4 of the village.", "The Short Straw took 2 of the village."],
        ),
    ],
)
def test_those_whom_rot_takes_are_put_down_to_its_source(challenges, relic, warnings):
    """Of 200, the challenge takes one and 1.5%, and the relic 1.5% of those who are left."""
    game = games.at_peace(challenges=challenges)
    game.save.village.population = 200
    game.save.relics.kept = {next(iter(game.content.rooms)): relic} if relic else {}
    game.refresh_modifiers()

    text = text_of(panel(turn_of(game, games.away(game, DAY)), with_picture=False))

    assert [line[3:] for line in text.splitlines() if " took " in line] == warnings


def test_goods_that_an_effect_takes_are_lost_to_it_by_name():
    game = games.at_peace()
    game.run.traits = ["gambler"]
    game.refresh_modifiers()
    games.stock(game, gold=1_000)

    text = text_of(panel(turn_of(game, games.away(game, DAY)), with_picture=False))

    assert "**Lost:** 30 gold (Unlucky at Dice)" in text


def test_a_death_that_leaves_an_heir_is_not_said_to_end_the_line():
    game = games.started()
    game.save.maw.breaches = 1
    starved = games.fall(games.clone(game), Cause.STARVATION_AWAY)

    for run in (game, starved):
        assert "ends the line" not in text_of(panel(turn_of(run), with_picture=False))


def test_returns_that_an_older_release_stored_are_told_whole_and_given_no_false_cause():
    game = games.at_peace()
    old = json.loads(SAVE.dump(game.save)) | {"version": 6}
    old["summary"] = {
        "elapsed_seconds": DAY,
        "resources_gained": {"stone": 40},
        "villagers_left": 2,
        "villagers_lost_black_rot": 4,
    }
    save, broken = load_run(json.dumps(old).encode(), game.content, lambda: games.seeds(0))

    text = icons.PLACEHOLDER.sub(
        "", text_of(panel(turn_of(game, save.summary), with_picture=False))
    )

    assert not broken
    assert {"**Gained:** 40 stone", "**Lost:** 2 souls", "⚠️ Rot took 4 of the village."} <= {
        *text.splitlines()
    }
