"""A craft order says what it will deliver, and a machine's page what it makes, under any effect."""

from game.systems.digger import feats
from tests.support import games


def with_a_kiln(calling="none", relic=None):
    game = games.started(calling=calling)
    game.run.days_survived = 40
    games.place(game, "kiln", loads=0).on = False
    games.stock(game, quartz=400, coal=200, wood=500)
    if relic:
        game.save.relics.kept = {next(iter(game.content.rooms)): relic}
        game.refresh_modifiers()
    return game


async def glass_of(player):
    return (await player.game()).save.inventory.get("glass", 0)


async def test_under_the_stubborn_fossil_four_batches_of_glass_give_three(world, alice):
    await alice.plant(with_a_kiln(relic="stubborn_fossil"))

    first = await alice.command("craft", item="glass", amount=2)
    await world.skip_hours(2)
    assert "Ordered 1 glass" in first.text
    assert "counts towards your next order" in first.text
    assert await glass_of(alice) == 1

    page = await alice.choose(await alice.command("craft"), "Glass")
    second = await alice.command("craft", item="glass", amount=2)
    await world.skip_hours(2)
    assert "A batch makes **0.75**" in page.text
    assert "Ordered 2 glass" in second.text
    assert await glass_of(alice) == 3


async def test_an_order_counts_an_overdrive_that_begins_at_the_next_dawn(world, alice):
    game = with_a_kiln("engineer")
    games.act(game, feats.perform)
    await alice.plant(game)
    await world.skip_hours(5)  # Three batches, of just under 20 minutes, are done before dawn.

    shown = await alice.command("craft", item="glass", amount=6)
    await world.skip_hours(3)

    assert "Ordered 12 glass" in shown.text
    assert "12 glass, done" in shown.text
    assert await glass_of(alice) == 3 + 3 * 3


async def test_a_machines_page_counts_a_relic_that_changes_its_output(alice):
    game = with_a_kiln(relic="moles_crown")
    games.place(game, "hunting_lodge")
    await alice.plant(game)

    page = await alice.choose(await alice.command("build"), "Hunting lodge")

    assert f"{50 * 0.75} food" in page.text


async def test_an_order_that_makes_less_than_one_says_so(alice):
    await alice.plant(with_a_kiln(relic="stubborn_fossil"))

    assert "Ordered part of one glass" in (await alice.command("craft", item="glass")).text
