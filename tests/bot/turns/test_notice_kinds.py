"""Every kind of notice has all its parts. A new kind fails here until it has them too."""

import pytest

from bot.screens.kit.notice_words import WORDING
from bot.turns.notice_kinds import NOTICE_KINDS, NoticeKind
from game.systems.digger.gathering import gather
from game.systems.mine.digging import plan


async def live_for_13_hours(world, player):
    await world.begin(player, hours_to_live=13)


async def spend_a_shift(world, player):
    await world.begin(player)
    await world.turn(player, lambda game: gather(game, shifts=1))


async def queue_five_tiles(world, player):
    await world.begin(player)
    await world.turn(player, lambda game: plan(game, tiles=5))


async def start_playing(world, player):
    await world.begin(player)


# What a player does to be sent each kind within 25 hours.
SCENARIOS = {
    NoticeKind.WARNING: live_for_13_hours,
    NoticeKind.DEATH: live_for_13_hours,
    NoticeKind.QUEUE_EMPTY: queue_five_tiles,
    NoticeKind.SHIFTS_FULL: spend_a_shift,
    NoticeKind.DIGEST: start_playing,
}


@pytest.fixture
def world(probed):
    return probed


def test_no_two_kinds_share_a_key():
    assert len(NOTICE_KINDS) == len(NoticeKind.__members__)


def test_only_a_death_is_sent_whatever_has_happened_since():
    assert [kind for kind in NoticeKind if not kind.rule.is_still_true] == [NoticeKind.DEATH]


@pytest.mark.parametrize("kind", NoticeKind, ids=lambda kind: kind.key)
async def test_a_player_who_turns_a_kind_on_is_sent_it(world, alice, kind):
    assert kind in WORDING, "Give this kind its wording."
    assert kind in SCENARIOS, "Add a scenario in which this kind is sent."
    only_this_kind = {key: key == kind.key for key in NOTICE_KINDS}
    await SCENARIOS[kind](world, alice)
    await world.turn(alice, lambda game: game.profile.settings.dms.update(only_this_kind))

    await world.skip_hours(25)

    assert (kind.key, "sent") in await world.notices(alice), (
        "If it is absent, nothing queued it within 25 hours. If it is pending, building its DM "
        "failed. If it is overtaken, its is_still_true said no."
    )
    journal = await alice.command("journal")
    assert "Latest notices" in journal.text, "The journal cannot word this kind."
