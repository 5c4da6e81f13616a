"""The bell: members buy each other time, and nothing else."""

import asyncio
import re

import discord
import pytest

from bot.turns.turn import Actor
from db import backups, bells, restoring, runs, servers, uptime
from db.player_backups import PlayerBackup
from db.uptime import Outage
from game.bell import answer as give_a_shift
from game.systems.digger import hand_work
from game.units import HOUR
from tests.support.world import Player, Shown

ANSWER = "Answer the bell"


@pytest.fixture(autouse=True)
async def channel(world):
    await world.bot.db.write(servers.set_channel(world.guild.id, world.channel.id, 2**62))


async def member(world, name, channel=None):
    player = world.player(name, channel=channel)
    await player.command("status")
    return player


async def dies_at(player):
    turn = await player.world.bot.turns.peek(player.id)
    return turn.unix(turn.game.save.forecast.death_at)


async def bell_posts(world, channel=None):
    posts = await world.posts_in(channel or world.channel)
    return [post for post in posts if "bell" in post.text.lower() and "Begin" not in post.buttons]


async def latest(world):
    """Once the post has had its minute of rest."""
    await world.skip(61)
    return (await bell_posts(world))[-1]


async def rung(world, player, **settings):
    await player.command("calling", calling="miner")
    await player.command("settings", bell=True, **settings)
    await world.skip(await dies_at(player) - 12 * HOUR - 5 - world.now)
    assert not await bell_posts(world)
    await world.skip(10)
    (post,) = await bell_posts(world)
    return post


async def shifts(player):
    return hand_work.shifts_left(await player.game())


async def make_safe(player):
    await player.edit(lambda game: game.save.inventory.update(stone=10_000))
    await player.command("wall", material="stone")
    for source in "food", "water":
        await player.command("gather", what=source, shifts=4)


def stamps(shown):
    return [int(unix) for unix in re.findall(r"<t:(\d+):R>", shown.text)]


async def test_an_answer_costs_a_shift_and_buys_three_hours_and_no_days(world, alice):
    bob = await member(world, "bob")
    post = await rung(world, alice)
    promised, had = await dies_at(alice), await shifts(bob)
    fated = (await alice.game()).save.forecast.death_at
    assert f"{(await alice.game()).run.digger_name}'s bell is ringing" in post.text
    assert stamps(post) == [promised]

    reply = await bob.press(post, ANSWER)

    assert reply.private
    assert "handbell" in reply.text
    assert await shifts(bob) == had - 1
    post = await latest(world)
    assert "**bob** answered" in post.text
    assert stamps(post) == stamps(reply) == [promised + 3 * HOUR]
    await world.skip(promised + 3 * HOUR - 2 - world.now)
    assert not (await alice.game()).run.is_dead
    await world.skip(3)
    assert (await alice.game()).save.clock.seconds == fated
    post = await latest(world)
    assert "did not come back" in post.text
    assert not post.buttons


async def test_the_ringer_is_told_who_came_and_every_time_counts_the_hold(world, alice):
    bob, cleo = await member(world, "bob"), await member(world, "cleo")
    post = await rung(world, alice, warning_hours=2)
    promised = await dies_at(alice) + 6 * HOUR
    await bob.press(post, ANSWER)
    await cleo.press(post, ANSWER)

    panel = await alice.command("status")

    assert "**bob** and **cleo** answered your bell" in panel.text
    assert promised in stamps(panel)
    assert promised in stamps(await alice.command("wall"))
    assert "answered your bell" not in (await alice.command("status")).text
    assert "**bob** and **cleo** answered" in (await alice.command("journal")).text
    dawn = re.search(r"Dawn in (\d+) h", (await alice.command("status")).text + await ledger(alice))
    assert int(dawn[1]) >= 6
    await world.skip(promised - 2 * HOUR - 5 - world.now)
    assert not await alice.dms()
    await world.skip(10)
    assert promised in stamps((await alice.dms())[-1])


async def ledger(player):
    return (await player.press(await player.command("status"), "Ledger")).text


async def test_of_ten_at_once_four_count_and_the_rest_lose_nothing(world, alice):
    others = [await member(world, f"member{number}") for number in range(10)]
    post = await rung(world, alice)
    promised, had = await dies_at(alice), await shifts(others[0])
    bell_answers, (bell,) = (
        world.bot.bell_answers,
        await bells.of_player(world.bot.db, alice.id, None),
    )
    calls = [
        await bell_answers.require_answerable(bell.id, other.id, world.guild.id) for other in others
    ]

    def answer(other, call):
        rows = bell_answers.answer_writes(call, other.id)
        return world.bot.turns.take(Actor(other.id), give_a_shift, extra_writes=lambda _: rows)

    await asyncio.gather(*map(answer, others, calls), return_exceptions=True)

    assert sorted([await shifts(other) for other in others]) == [had - 1] * 4 + [had] * 6
    assert await dies_at(alice) == promised + 12 * HOUR
    late = await (await member(world, "late")).press(post, ANSWER)
    assert late.private
    assert "all the 4 answers" in late.text
    assert not (await latest(world)).buttons


async def test_what_cannot_be_answered_is_refused_privately_at_no_cost(world, alice):
    bob, cleo = await member(world, "bob"), await member(world, "cleo")
    post = await rung(world, alice)
    await bob.press(post, ANSWER)

    async def refused(player, why):
        had, reply = await shifts(player), await player.press(post, ANSWER)
        assert reply.private
        assert why in reply.text
        assert await shifts(player) == had

    await refused(bob, "answered that bell already")
    await refused(alice, "your own bell")
    await cleo.edit(lambda game: setattr(game.save.hands, "shift_seconds", 0))
    await refused(cleo, "No shifts are left")
    await alice.command("pause")
    await refused(await member(world, "dan"), "stopped ringing")


async def test_an_answer_counts_however_late_it_is_taken_and_only_once(world, alice):
    bob = await member(world, "bob")
    post = await rung(world, alice)
    promised = await dies_at(alice)
    await world.env.advance_time(promised - 5 - world.now)
    await bob.press(post, ANSWER)
    await world.bot.turns.erase_player(bob.id)
    await world.env.advance_time(2 * HOUR)
    await world.restart()

    for _ in range(2):
        assert await dies_at(alice) == promised + 3 * HOUR
        await world.bot.turns.run_job_turn(alice.id)
    assert "A neighbour answered your bell" in (await alice.command("status")).text


async def test_an_answer_that_lands_while_the_death_is_being_stored_saves_the_digger(
    world, alice, monkeypatch
):
    bob = await member(world, "bob")
    await rung(world, alice)
    promised, db, read = await dies_at(alice), world.bot.db, runs.read
    (bell,) = await bells.of_player(db, alice.id, None)
    in_flight = [bells.add_answer(bell.id, bob.id, (promised - 1) * 1000, 3 * HOUR)]

    async def read_then_answered(*asked):
        stored = await read(*asked)
        while in_flight:
            await db.write(in_flight.pop())
        return stored

    await world.env.advance_time(promised + 1 - world.now)
    monkeypatch.setattr(runs, "read", read_then_answered)
    await world.bot.turns.run_job_turn(alice.id)

    assert not (await alice.game()).run.is_dead
    assert await dies_at(alice) == promised + 3 * HOUR


async def test_an_outage_after_an_answer_that_was_not_yet_taken_kills_nobody(world, alice):
    bob = await member(world, "bob")
    post = await rung(world, alice)
    promised = await dies_at(alice)
    await bob.press(post, ANSWER)
    gap = Outage((promised + HOUR) * 1000, (promised + 21 * HOUR) * 1000)
    await world.bot.db.write(uptime.add_outage(gap))
    await world.env.advance_time(promised + 22 * HOUR - world.now)
    await world.restart()

    assert await dies_at(alice) == promised + 23 * HOUR


async def test_coming_back_ends_it_and_it_rests_for_three_days(world, alice):
    post = await rung(world, alice)
    fated = (await alice.game()).save.forecast
    await (await member(world, "bob")).press(post, ANSWER)

    def provide(game):
        game.save.inventory["stone"] = 10_000
        game.save.hands.shift_seconds = 10**6

    await alice.edit(provide)
    await alice.command("wall", material="stone")
    for source in "food", "water":
        await alice.command("gather", what=source, shifts=4)

    assert (await alice.game()).save.forecast.death_at > fated.death_at + HOUR
    assert "came back in time" in (await latest(world)).text


async def test_it_rests_for_three_days_and_then_rings_again(world, alice):
    await rung(world, alice)
    rang_at = world.now
    await alice.command("pause")
    await world.skip_hours(70)
    await alice.command("pause")

    await world.skip(rang_at + 72 * HOUR - 60 - world.now)
    assert len(await bell_posts(world)) == 1
    assert (await latest(world)).buttons == [ANSWER]


async def test_one_who_is_back_on_borrowed_time_is_saved_and_may_give_up_the_rest(world, alice):
    others = [await member(world, name) for name in ("bob", "cleo")]
    post = await rung(world, alice)
    promised = await dies_at(alice)
    await world.skip(promised - HOUR - world.now)
    for other in others:
        await other.press(post, ANSWER)
    await world.skip_hours(2)
    assert "Run the clock now" not in (await alice.command("status")).buttons

    await make_safe(alice)

    assert "**bob** and **cleo** held off the end" in (await latest(world)).text
    assert "would have been too late" in (await alice.command("journal")).text
    await alice.press(await alice.command("status"), "Run the clock now")
    before = (await alice.game()).save.clock.seconds
    await world.skip(10)
    assert (await alice.game()).save.clock.seconds == before + 10


async def test_the_hidden_the_private_and_the_erased_are_not_named(world, alice):
    bob, cleo = await member(world, "bob"), await member(world, "cleo")
    await cleo.command("settings", private=True)
    post = await rung(world, alice)
    digger = (await alice.game()).run.digger_name
    await bob.press(post, ANSWER)
    await cleo.press(post, ANSWER)
    assert "**bob** and a neighbour answered" in (await latest(world)).text

    for player in alice, bob:
        await world.bot.servers.set_hidden(world.guild.id, player.id, hidden=True)
    text = (await latest(world)).text

    assert "2 neighbours answered" in text
    assert not re.search(f"alice|bob|cleo|{digger}", text)
    assert [row["answers"] for row in (await alice.export())["bells"]] == [2]
    assert [row["seconds"] for row in (await bob.export())["bell_answers"]] == [3 * HOUR]
    await world.bot.turns.erase_player(alice.id)
    assert (await latest(world)).text == "A bell has fallen silent"


async def test_a_restored_ringer_takes_a_waiting_answer_once_and_does_not_ring_again(world, alice):
    post = await rung(world, alice)
    stored = await runs.read(world.bot.db, alice.id)
    copy = PlayerBackup.of(stored, world.now * 1000)
    await (await member(world, "bob")).press(post, ANSWER)

    await world.bot.turns.restore(copy, lambda *_: asyncio.sleep(0))

    assert await dies_at(alice) - world.now == pytest.approx(15 * HOUR, abs=60)
    await world.bot.turns.restore(copy, lambda *_: asyncio.sleep(0))
    assert 12 * HOUR <= await dies_at(alice) - world.now <= 14 * HOUR + 1  # Its grace alone.
    await world.skip_hours(1)
    assert len(await bell_posts(world)) == 1


async def test_answers_outlast_the_bots_removal(world, alice):
    post = await rung(world, alice)
    promised = await dies_at(alice)
    await (await member(world, "bob")).press(post, ANSWER)

    await world.bot.servers.forget(world.guild.id)
    await world.bot.turns.run_job_turn(alice.id)

    assert await dies_at(alice) == promised + 3 * HOUR
    (bell,) = (await alice.export())["bells"]
    assert (bell["guild_id"], bell["outcome"]) == (None, "silent")


async def test_it_rings_where_the_player_last_played_unless_they_have_left(world, alice):
    elsewhere = world.other_server()
    await world.bot.db.write(servers.set_channel(elsewhere.guild.id, elsewhere.id, 2**62))
    bob = world.player("bob")
    for player in alice, bob:
        await player.command("calling", calling="miner")
        await player.command("settings", bell=True)
    await elsewhere.guild.add_member(alice.member.user).slash(elsewhere, "status")
    world.guild.remove_member(bob.member)

    await world.skip(max(await dies_at(alice), await dies_at(bob)) - world.now)

    assert len(await bell_posts(world, elsewhere)) == 1
    assert not await bell_posts(world)


async def test_it_is_offered_once_and_only_where_it_could_ring(world, alice):
    lonely = world.player("lonely", channel=world.other_server())
    for player in alice, lonely:
        await player.command("calling", calling="miner")
    await world.skip_hours(19)

    offer = await alice.command("status")

    assert "Let the bell ring" not in (await lonely.command("status")).buttons
    assert "Let the bell ring" not in (await alice.command("status")).buttons
    assert not (await alice.game()).profile.settings.bell
    assert "Silence the bell" in (await alice.press(offer, "Let the bell ring")).buttons
    assert "nowhere to ring" in (await lonely.command("settings", bell=True)).text


async def restore(world, copy):
    await world.bot.close()
    restoring.restore(world.settings.database, copy, world.env.now(), world.settings.daily_tick)
    await world.restart()
    await world.skip(61)


async def test_a_restore_takes_back_an_answer_and_then_the_bell(world, alice, tmp_path):
    bob = await member(world, "bob")
    backups.take(world.settings.database, before := tmp_path / "before.db")
    post = await rung(world, alice)
    backups.take(world.settings.database, ringing := tmp_path / "ringing.db")
    had = await shifts(bob)
    await bob.press(post, ANSWER)
    assert "bob" in (await latest(world)).text

    await restore(world, ringing)
    (post,) = await bell_posts(world)
    assert "room for 4 answers" in post.text
    assert await shifts(bob) == had

    await restore(world, before)
    (post,) = await bell_posts(world)
    assert "fallen silent" in post.text
    assert not post.buttons


async def test_helpers_are_named_only_in_the_server_where_they_answered(world, alice):
    bob, elsewhere = await member(world, "bob"), world.other_server()
    await bob.press(await rung(world, alice), ANSWER)
    alice_there, bob_there = (
        Player(world, elsewhere.guild.add_member(player.member.user), elsewhere)
        for player in (alice, bob)
    )
    await bob_there.command("status")
    await world.bot.servers.set_hidden(elsewhere.guild.id, bob.id, hidden=True)

    panel, journal = await alice_there.command("status"), await alice_there.command("journal")

    assert "A neighbour answered your bell" in panel.text
    assert "A neighbour answered." in journal.text
    assert "A neighbour answered." in (await alice.command("journal", in_dm=True)).text
    assert "**bob** answered." in (await alice.command("journal")).text


async def test_a_bell_cannot_be_answered_from_another_server(world, alice):
    post, elsewhere = await rung(world, alice), world.other_server()
    far, promised = await member(world, "far", elsewhere), await dies_at(alice)
    had, view = await shifts(far), discord.ui.View.from_message(post.message)
    view.stop()
    copy = await world.bot.get_partial_messageable(elsewhere.id).send(view=view)

    reply = await far.press(Shown(copy, {}), ANSWER)

    assert "stopped ringing" in reply.text
    assert (await shifts(far), await dies_at(alice)) == (had, promised)


async def test_an_answer_for_a_digger_who_is_gone_holds_no_other_diggers_clock(world, alice):
    """The host restores a copy of an earlier digger, while an answer waits to be taken."""
    await alice.command("calling", calling="miner")
    earlier = PlayerBackup.of(await runs.read(world.bot.db, alice.id), world.now * 1000)
    await alice.edit(lambda game: setattr(game.run, "generation", 2))
    await (await member(world, "bob")).press(await rung(world, alice), ANSWER)

    await world.bot.turns.restore(earlier, lambda *_: asyncio.sleep(0))

    before = (await alice.game()).save.clock.seconds
    await world.skip(10)
    assert (await alice.game()).save.clock.seconds == before + 10


async def test_an_answer_that_came_after_the_death_does_not_hold_the_heirs_clock(world, alice):
    bob = await member(world, "bob")
    await rung(world, alice)
    promised, db = await dies_at(alice), world.bot.db
    (bell,) = await bells.of_player(db, alice.id, None)
    await world.env.advance_time(promised + 60 - world.now)
    await db.write(bells.add_answer(bell.id, bob.id, (promised + 30) * 1000, 3 * HOUR))

    await alice.press(await alice.command("status"), "Carry on")

    before = (await alice.game()).save.clock.seconds
    await world.skip(10)
    assert (await alice.game()).save.clock.seconds == before + 10
