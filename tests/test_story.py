"""The whole game once through: dig, go away, come back, be warned, die, and carry on."""

import json

from loopback.clock import created_at

PACE = 3600
"""An hour of the game takes a second."""


async def test_a_digger_works_while_away_falls_when_foretold_and_is_succeeded(world, alice):
    await alice.command("dig")
    await alice.command("calling", calling="miner")
    before = await alice.export()
    digger, death_at = before["run"]["villager_name"], before["forecast"]["death_at"]

    await world.skip_hours(8)
    assert "**While you were away** (8 h)" in (await alice.command("status")).text
    assert "While you were away" not in (await alice.command("status")).text
    after = await alice.export()
    assert after["run"]["blocks_mined"] > before["run"]["blocks_mined"]
    assert after["forecast"]["death_at"] == death_at

    await world.skip(death_at - 12 * 3600 - 2 - world.now)
    assert await alice.dms() == []
    await world.skip(4)
    (warning,) = await alice.dms()
    assert f"<t:{death_at}:R>" in warning.text
    assert "Pause" in warning.buttons

    await world.restart()
    await world.skip(death_at - 2 - world.now)
    assert len(await alice.dms()) == 1
    await world.skip(4)
    _, death = await alice.dms()
    assert f"{digger} has fallen" in death.text
    assert death.files

    assert "second of the line" in (await alice.press(death, "Carry on")).text
    line = await alice.export()
    assert [ancestor["name"] for ancestor in line["lineage"]] == [digger]
    assert line["run"]["generation"] == 2
    assert line["run"]["run_uuid"] == before["run"]["run_uuid"]

    graveyard = (await alice.command("lineage")).text
    assert digger in graveyard
    assert line["run"]["villager_name"] in graveyard
    board = (await alice.command("top", board="days")).text
    assert f"{line['run']['days_survived']} days" in board
    assert "alice" in board


async def test_the_real_process_tells_the_same_story_in_payloads_discord_accepts(loopback, launch):
    alice = loopback.user("alice", loopback.guild("village"))
    bot = await launch(pace=PACE, clock=True)

    async def export():
        (data,) = (await alice.command("data export")).files.values()
        return json.loads(data)

    assert (await alice.command("dig")).files
    await alice.command("calling", calling="miner")
    before = await export()
    death_at = before["forecast"]["death_at"]
    loopback.advance(8)
    assert "While you were away" in (await alice.command("status")).text

    assert not alice.dms
    loopback.advance(death_at - 13 - loopback.clock.now())
    warning = await alice.wait_dm(within=10)
    assert f"{before['run']['villager_name']} is in danger" in warning.text
    loopback.advance(max(0, death_at - 1 - loopback.clock.now()))
    death = await alice.wait_dm(within=15)
    assert "has fallen" in death.text
    assert -1 <= created_at(death.id) - death_at < 10

    assert "second of the line" in (await alice.click(death, "Carry on")).text
    assert death.latest == death
    await alice.command("pause")
    assert "2 generations" in (await alice.command("lineage")).text
    assert "alice" in (await alice.command("top", board="tiles")).text
    assert (await export())["run"]["generation"] == 2
    assert len(alice.dms) == 2
    assert await bot.stop() == 0
