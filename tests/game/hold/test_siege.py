"""The four laws, and the rule that nobody can harm another, over random sieges."""

import os
from random import Random

import pytest

from game.content import load_content
from game.hold import forecast, siege, tiers, watches
from game.hold.loading import dump_hold, load_hold
from game.hold.watches import Watch
from game.state.codec import HOLD
from game.state.hold import GateSide
from game.state.upgrades import SAVE_VERSION, NewerSave
from game.units import HOUR, HP

CONTENT = load_content()
RULES = CONTENT.hold.siege
WEEK = 7 * 24 * HOUR
WORKS = [*(key for key, one in CONTENT.materials.items() if one.wall_hp), *CONTENT.feats]
SEEDS = range(40 * int(os.environ.get("THOROUGH", "1")))


def script(seed, until=WEEK):
    chance = Random(seed)
    return sorted(
        (chance.randrange(until), Watch(chance.choice(list(GateSide)), chance.choice(WORKS), 1000))
        for _ in range(chance.choice([3, 15, 40, 80]))
    )


def played(seed, stood, until, looks=()):
    hold, now, outcomes = siege.new_hold(CONTENT, seed), 0, []
    moments = [*stood, *((at, None) for at in (*looks, until))]
    for at, watch in sorted((one for one in moments if one[0] <= until), key=lambda one: one[0]):
        hold, ended = siege.advance(CONTENT, hold, at - now)
        now, outcomes = at, outcomes + [(one, at - ago) for one, ago in ended]
        if watch:
            watches.stand(hold, watch, is_newcomer=True)
        else:
            hold, broken = load_hold(dump_hold(hold), CONTENT, 0)
            assert not broken
    return hold, outcomes


def test_looking_never_changes_a_hold_and_the_same_watches_give_the_same_one():
    for seed in SEEDS:
        stood, looks = script(seed, 2 * WEEK), Random(seed).sample(range(4 * WEEK), 30)
        for until in (WEEK // 2, WEEK + 5, 4 * WEEK):
            assert played(seed, stood, until, looks) == played(seed, stood, until), seed


def test_no_fall_is_a_surprise():
    foretold = 0
    for seed in SEEDS:
        hold, _ = played(seed, script(seed), Random(seed).randrange(WEEK - 1))
        if hold.fell:
            continue
        ahead = forecast.look_ahead(CONTENT, hold)
        assert ahead.horizon >= min(WEEK, hold.seconds + RULES.known_seconds)
        if not ahead.falls:
            siege.fight(CONTENT, hold, ahead.horizon)
            assert not hold.fell
            continue
        siege.fight(CONTENT, hold, ahead.falls_at - 1)
        assert hold.gates[ahead.falls].hp
        siege.fight(CONTENT, hold, ahead.falls_at)
        assert (hold.fell, hold.gates[ahead.falls].hp) == (ahead.falls, 0)
        foretold += 1
    assert foretold


def test_nothing_comes_from_nothing():
    for seed in SEEDS:
        stood = script(seed)
        hold, _ = played(seed, stood, WEEK - 1)
        standing = sum(sum(gate.wall.values()) for gate in hold.gates.values())
        assert standing + hold.eaten == hold.raised == len(stood) * 1000 * HP


def test_no_watch_ever_makes_a_siege_go_worse():
    def result(seed, stood):
        hold, _ = played(seed, stood, WEEK - 1)
        ended = tiers.judge(RULES, hold)
        stood_for = hold.fell_at if hold.fell else WEEK
        walls = [gate.wall.get(work, 0) for gate in hold.gates.values() for work in WORKS]
        return stood_for, -hold.through, ended.strength, ended.next_tier, *walls

    for seed in SEEDS:
        stood = script(seed)
        without = result(seed, stood)
        for extra in script(seed + 1000)[::8]:
            with_it = result(seed, [*stood, extra])
            assert all(a >= b for a, b in zip(with_it, without, strict=True)), (seed, extra)


def test_a_wave_takes_longer_over_what_it_finds_hard():
    def lasts(work):
        hold = siege.new_hold(CONTENT, 0, tier=20)
        wave = hold.waves[0]
        wave.omen, wave.bite = "acid", 2160
        hold.gates[wave.gate].hp = HP
        watches.stand(hold, Watch(wave.gate, work, 1000), is_newcomer=True)
        return forecast.look_ahead(CONTENT, hold).falls_at - wave.at - 10

    assert lasts("stone") == 10_000
    assert lasts("clay") == 10 * CONTENT.hold.worth.hard
    assert lasts("steel") == 10 * CONTENT.hold.worth.soft


def test_every_calling_has_a_wave_to_foil_in_every_siege():
    for seed in SEEDS:
        waves = siege.new_hold(CONTENT, seed).waves
        assert {CONTENT.hold.tastes[wave.omen].foiled_by for wave in waves} == set(CONTENT.feats)


def test_a_sieges_size_depends_on_the_tier_alone():
    for seed in SEEDS:
        waves = siege.new_hold(CONTENT, seed, number=seed + 1, tier=30).waves
        assert sum(map(siege.size, waves)) == pytest.approx(tiers.size(RULES, 30), abs=30)


def test_two_thousand_members_leave_the_first_tier_far_behind_in_one_week():
    hold = siege.new_hold(CONTENT, 0)
    for gate in GateSide:
        watches.stand(hold, Watch(gate, "stone", 2000 * 14 * 1000 // 3), is_newcomer=True)

    hold, _ = siege.advance(CONTENT, hold, WEEK)

    assert tiers.size(RULES, hold.tier) > 2000 * 14 * 1000


def test_a_hold_of_a_later_release_is_refused():
    stored = HOLD.dump(siege.new_hold(CONTENT, 0))
    newer = stored.replace(b'"version":%d' % SAVE_VERSION, b'"version":%d' % (SAVE_VERSION + 1))

    with pytest.raises(NewerSave):
        load_hold(newer, CONTENT, 0)
