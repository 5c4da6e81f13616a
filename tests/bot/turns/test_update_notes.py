"""What a player of an earlier release keeps, is paid back and is told, once."""

import pytest

from bot.turns.turn import Actor
from db import backups
from game.units import HOUR
from tests.bot.host.test_restoring_a_player import restore
from tests.support import games, releases

(RELEASE,) = (path for path in releases.RELEASES if path.name == "0.3.0")
HEADING = "The game has changed"


@pytest.fixture
async def cast(settings):
    async with releases.resumed(RELEASE, settings) as (_, players):
        yield players


async def test_each_player_is_told_once_what_changed_for_them_and_a_newcomer_nothing(cast):
    collier, world = cast["collier"], cast["collier"].world
    await world.bot.turns.run_job_turn(collier.id)
    refused = await collier.command("craft", item="charcoal")
    world.bot.turns.record_delivery(await world.bot.turns.look(Actor(collier.id)), arrived=False)
    await world.skip(1)

    told, again = await collier.command("status"), await collier.command("status")

    assert "Yours has become 171 coal" in told.text  # 118 in store and 53 on order.
    assert "You were paid back 40 dirt, 10 brick and 4 wood." in told.text
    assert "Your marks keep their effect" in told.text
    assert "stays Plumb-Eyed but Heavy-Handed." in told.text
    assert "Some of your perks have changed" in told.text
    assert "Some relics are stronger or weaker" in told.text
    assert [told.text.count(HEADING), told.text.count("The scout has gone")] == [1, 1]
    assert HEADING not in refused.text + again.text

    early = (await cast["early"].command("status")).text
    assert "**Work**" in early
    assert not [
        word for word in ("charcoal", "flaw", "marks", "weaker", "/help new") if word in early
    ]
    assert HEADING not in (await world.player("newcomer").command("dig")).text


@pytest.mark.parametrize("is_backup_upgraded", [False, True])
async def test_a_restore_neither_loses_nor_doubles_the_notes(cast, settings, is_backup_upgraded):
    collier, bot = cast["collier"], cast["collier"].world.bot
    await bot.turns.run_job_turn(collier.id)
    backup = RELEASE / "mawbound.sqlite"
    if is_backup_upgraded:
        backups.take(settings.database, backup := settings.database.with_name("upgraded.db"))

    assert (await restore(collier.world, collier.id, backup)).succeeded

    assert (await collier.command("status")).text.count("You were paid back") == 1


async def test_traits_and_what_was_cut_stay_in_the_records(cast):
    mourner = cast["mourner"]
    await mourner.command("status")
    assert "**Tinkering** (" in (await mourner.command("lineage")).text

    await mourner.edit(games.fall)
    await mourner.command("carryon")
    assert "Tinkering but Predictable." in (await mourner.command("lineage")).text

    await mourner.press(await mourner.command("newrun", calling="mason"), "Abandon")
    assert "charcoal pit" in (await mourner.press(await mourner.command("codex"), "Buildings")).text
    assert "charcoal" in (await mourner.press(await mourner.command("codex"), "Peaks")).text


async def test_the_update_brings_no_death_inside_the_grace(cast):
    before, world = releases.exports(RELEASE), cast["early"].world
    for name, player in cast.items():
        now = (await player.export())["forecast"]["death_at"]
        if now is not None and not before[name]["run"]["is_dead"]:
            promised = before[name]["forecast"]["death_at"] or float("inf")
            assert now >= min(promised, world.now + 12 * HOUR) - 1, name
