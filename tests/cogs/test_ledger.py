"""The returns, the ledger behind them, and the journal."""

import re

import pytest

from bot.screens.kit import away_summary
from game.lifecycle import hollow
from game.state.events import EventKind
from game.state.run import Cause
from game.systems.digger import tutorial
from game.systems.mine import digging, picks
from game.systems.works import building, crafts
from game.units import DAY
from tests.cogs.test_every_screen import late
from tests.support import games
from tests.support.crawler import OnSimcord, crawl
from tests.support.screen_amounts import (
    change_in_ledger,
    change_in_result,
    displayed_holdings,
    mismatches,
)
from tests.support.world import forge


async def test_the_ledger_is_one_press_away_after_the_returns_were_seen(world, alice):
    await alice.plant(games.late())
    before = await alice.game()
    await world.skip_hours(8)
    await alice.command("status")
    await world.restart()

    again = await alice.command("status")
    shown = await alice.press(again, "Ledger")

    told = change_in_ledger(before.content, shown.text)
    assert "While you were away" not in again.text
    assert "The ledger of the last 8 h" in shown.text
    assert len(told) > 8
    assert not mismatches(
        before.content, told, displayed_holdings(before), displayed_holdings(await alice.game())
    )


async def test_the_next_absence_starts_the_ledger_afresh_from_any_screen(world, alice):
    await alice.plant(games.late())
    await world.skip_hours(8)
    await alice.command("status")
    await world.skip_hours(2)

    shown = await alice.press(await alice.command("inventory"), "Ledger")

    assert "The ledger of the last 2 h" in shown.text


@pytest.mark.parametrize(("pace", "minutes"), [(1, 15), (20, 15), (60, 6)])
async def test_an_absence_is_a_real_quarter_hour_or_a_game_day_for_the_panel_and_the_ledger_alike(
    world, alice, pace, minutes
):
    await alice.plant(games.late(pace=pace))
    await world.skip((minutes - 1) * 60)
    assert "While you were away" not in (await alice.command("status")).text

    await world.skip((minutes + 1) * 60)
    shown = await alice.command("status")

    assert "While you were away" in shown.text
    assert f"The ledger of the last {minutes + 1} min" in (await alice.press(shown, "Ledger")).text


async def test_the_panel_leads_with_what_a_new_depth_opened(world, alice):
    game = games.started()
    (need,) = game.content.recipes["star_pick"].needs
    games.sink_shaft(game, need.at_least - 1)
    picks.add(game, "star_pick", 1)
    digging.plan(game)
    await alice.plant(game)
    await world.skip_hours(20)

    first, second = await alice.command("status"), await alice.command("status")

    assert any("Now open" in x and "star pick" in x for x in first.text.splitlines()[:4]), first
    assert "Now open" not in second.text


async def test_the_panel_leads_with_a_machine_that_ran_dry(world, alice):
    game = games.started()
    games.place(game, "kiln", loads=1)
    await alice.plant(game)
    await world.skip_hours(12)

    assert "The kiln ran dry" in "".join((await alice.command("status")).text.splitlines()[:4])


async def test_a_far_off_timer_is_left_to_the_ledger(alice):
    game = games.started()
    games.set_stores(game, water=5)
    await alice.plant(game)

    shown = await alice.command("status")

    assert "Water **" in shown.text
    assert "Food **" not in shown.text
    assert "Food **" in (await alice.press(shown, "Ledger")).text


async def test_a_goal_that_is_met_says_when_it_is_paid(alice):
    game = games.started()
    games.place(game, "hunting_lodge")
    await alice.plant(game)

    assert "The elder rewards it at dawn" in (await alice.command("status")).text


async def test_an_heirs_guidance_comes_after_the_chores(alice):
    game = games.first_game()
    tutorial.start_clock(game)
    await alice.plant(games.fall(game, Cause.STARVATION_AWAY))

    shown = await alice.command("carryon")

    assert shown.text.index("**Work** will") < shown.text.index("Step 1 of 5")
    assert shown.buttons[0] == "Work"
    assert "will gather food" in shown.text
    assert "Step" not in (await alice.command("gather", what="food")).text


def test_the_journal_keeps_firsts_and_no_routine():
    game = games.at_peace()
    games.stock(game, stone=500, wood=500, dirt=500, clay=500)
    for _ in range(2):
        games.act(game, building.build, "hunting_lodge")
        games.act(game, crafts.craft, "stone_pick")
        game.emit(EventKind.DISCOVERY, "lost_purse")
        game.emit(EventKind.SURGE, amount=5)
        games.away(game, DAY)

    assert [event.kind for event in game.save.journal] == [EventKind.BUILT, EventKind.DISCOVERY]


async def test_an_heir_is_told_of_the_perks_and_the_orders_that_were_lost(alice):
    game = games.late()
    skill = next(iter(game.content.skills))
    key = max(
        (key for key, perk in game.content.perks.items() if perk.skill == skill),
        key=lambda key: game.content.perks[key].node,
    )
    game.save.training.perks.append(key)
    game.run.skills[skill] = game.rules.skills.node_xp[game.content.perks[key].node - 1]
    await alice.plant(games.fall(game))

    shown = await alice.command("carryon")

    assert key not in (await alice.game()).save.training.perks
    assert f"Forgotten: {game.content.perks[key].name}" in shown.text


async def test_the_loot_of_a_trip_and_the_ledger_of_its_days_add_up_to_the_change(alice):
    game = games.late()
    games.act(game, hollow.enter)
    game.save.hollow.expedition.chambers = 1
    game.save.hollow.expedition.loot = {"stone": 50, "gold": 7}
    await alice.plant(game)

    home = await alice.press(await alice.command("hollow"), "Bank and go home")

    told = change_in_result(game.content, home.text.partition("The trip took")[0])
    told.update(change_in_ledger(game.content, (await alice.press(home, "Ledger")).text))
    assert "+7 gold, +50 stone" in home.text
    assert not mismatches(
        game.content, told, displayed_holdings(game), displayed_holdings(await alice.game())
    )


async def test_an_heir_is_told_all_that_was_buried(alice):
    game = games.fall(games.late())
    await alice.plant(game)

    shown = await alice.command("carryon")

    buried = re.search(r"Buried with \w+: (.*?)\.", shown.text)[1]
    (stone,) = (await alice.game()).save.gravestones
    told = sum(int(figure.replace(",", "")) for figure in re.findall(r"\d[\d,]*", buried))
    assert told == sum(stone.goods.values()) - sum(game.rules.line.breach_leaves.values())


async def test_one_who_hands_on_is_told_all_that_was_put_by(alice):
    await alice.plant(games.late())
    page = await forge(alice, "Heirs[null]")

    shown = await alice.press(page, next(name for name in page.buttons if "Hand on to" in name))

    put_by = re.search(r"Put by with \w+: (.*?)\.", shown.text)[1]
    told = sum(int(figure.replace(",", "")) for figure in re.findall(r"\d[\d,]*", put_by))
    assert told == sum((await alice.game()).save.gravestones[-1].goods.values()) > 0


class Auditor(OnSimcord):
    """Holds every press to what its screen says. Time and a succession are judged above."""

    def __init__(self, player):
        super().__init__(player)
        self.judged, self.faults = set(), []

    async def press(self, shown, press):
        await self.player.world.env.advance_time(0.5)
        before, self.player.seconds_per_move = await self.player.game(), 0
        reply = await super().press(shown, press)
        after = await self.player.game()
        if before and after and _moment(before) == _moment(after):
            told = change_in_result(after.content, reply.text)
            if press.kind in ("Work", "Brace"):  # Their results leave the full list to the ledger.
                told = _in_ledger(after)
                told.subtract(_in_ledger(before))
            if wrong := mismatches(
                after.content, told, displayed_holdings(before), displayed_holdings(after)
            ):
                self.faults.append((press.route, wrong, reply.text))
            if told:
                self.judged.add(press.kind)
        return reply


def _in_ledger(game):
    return change_in_ledger(game.content, away_summary.totals_text(game.content, game.save.ledger))


def _moment(game):
    return game.run.run_uuid, game.run.generation, game.save.clock.seconds


async def test_every_button_that_changes_the_stores_says_by_how_much(world, alice):
    await alice.plant(late())
    auditor = Auditor(alice)

    await crawl(auditor, ["status"], world.settings.database)

    assert not auditor.faults
    assert auditor.judged >= {"Work", "Dig", "Gather", "RaiseWall", "OrderCraft", "PutUp"}
    assert auditor.judged >= {"FillTank", "OpenGravestone"}
