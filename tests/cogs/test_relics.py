"""/relics, and the sealed rooms on the panel, in the picture and in the guide."""

import pytest

from bot.art import pictures
from bot.routes.encounters import KeepRelic
from bot.screens.help.context import HelpContext
from bot.screens.help.maw import relics as relics_topic
from game.content import load_content
from game.lifecycle.manager import pause_game
from game.systems.mine import rooms
from game.units import DAY
from tests.support import games, releases
from tests.support.world import forge

CONTENT = load_content()
FIRST, SECOND, *_ = CONTENT.rooms
PORCH = CONTENT.rooms[FIRST]


def offering(*relics):
    game = games.late(challenges=())
    game.save.relics.offers[FIRST] = list(relics)
    return game


async def test_the_panel_leads_to_a_rooms_page_and_a_relic_in_two_presses(alice):
    await alice.plant(games.late())
    choice = await alice.press(await alice.command("status"), "Open the Porch")
    assert PORCH.page in choice.text
    offered = (await alice.game()).save.relics.offers[FIRST]
    assert [choice.text.count(part) for part in ("Gift:", "Price:", "Forecast:")] == [3, 3, 3]
    assert not (await alice.game()).save.relics.kept
    name = CONTENT.relics[offered[1]].name

    await alice.press(choice, f"Keep {name}")

    assert (await alice.game()).save.relics.kept == {FIRST: offered[1]}
    journal = (await alice.command("journal")).text
    assert f"Opened the Porch, and read the page that lay there. The line keeps {name}." in journal


async def test_a_second_choice_in_one_room_takes_nothing(alice):
    await alice.plant(offering("mud_pie", "music_box"))
    choice = await alice.press(await alice.command("status"), "Choose a relic")
    await forge(alice, f'KeepRelic["{(await marked(alice, "mud_pie"))}","mud_pie"]')

    again = await alice.press(choice, "Keep the Music Box")

    assert "That choice has passed" in again.text
    assert (await alice.game()).save.relics.kept == {FIRST: "mud_pie"}


async def marked(alice, relic):
    return KeepRelic(relic).current_hash(await alice.game())


async def test_a_relic_that_hastens_the_end_says_so_and_comes_last(alice):
    game = games.started(calling="miner")
    game.save.relics.offers[FIRST] = ["iron_acorn", "pawn_ticket"]
    games.away(game, 7 * DAY)
    await alice.plant(game)

    choice = await alice.press(await alice.command("status"), "Choose a relic")

    assert choice.text.index("longer") < choice.text.index("shorter")
    assert list(choice.buttons)[:2] == ["Keep the Pawn Ticket", "Keep the Iron Acorn"]


async def test_a_paused_player_can_look_but_not_choose(alice):
    game = offering("mud_pie")
    games.act(game, pause_game)
    await alice.plant(game)
    choice = await alice.press(await alice.command("relics"), "Choose in the Porch")

    await alice.press(choice, "Keep the Mud Pie")

    assert "The run is paused" in choice.text
    assert not (await alice.game()).save.relics.kept


@pytest.mark.parametrize("route", ["ReadPage", "SeeOffer", "OpenRoom"])
@pytest.mark.parametrize("room", [SECOND, "nonsense"])
async def test_no_button_shows_a_page_before_it_is_found(alice, route, room):
    await alice.plant(games.late())

    shown = await forge(alice, f'{route}["{room}"]')

    assert CONTENT.rooms[SECOND].title not in shown.text
    assert "went wrong" not in shown.text
    assert not (await alice.game()).profile.pages_found


async def test_a_newcomer_is_not_told_of_a_door_until_its_day_unless_they_ask(alice):
    game = games.started(calling="miner")
    games.sink_shaft(game, rooms.depth(CONTENT, FIRST))
    await alice.plant(game)

    assert "Open the Porch" not in (await alice.command("status")).buttons
    assert "The villagers will have it open" in (await alice.command("relics")).text


async def test_the_ledger_names_a_relic_that_cannot_be_paid(alice):
    game = games.started(calling="miner")
    game.save.relics.kept[FIRST] = "toll_bowl"
    await alice.plant(game)
    line = "The Toll Bowl is 1 gold short"
    assert line in (await forge(alice, "Ledger[]")).text

    await alice.edit(lambda game: games.stock(game, gold=1))

    assert line not in (await forge(alice, "Ledger[]")).text


async def test_a_run_of_the_first_release_opens_the_rooms_that_it_has_dug_past(settings):
    opened = 0
    async with releases.resumed(releases.RELEASES[0], settings) as (_, cast):
        for player in cast.values():
            game = await player.game()
            if game.save.clock.is_paused or not rooms.openable_room(game):
                continue
            for key, room in CONTENT.rooms.items():
                if rooms.is_reached(game, key) and not rooms.seconds_to_wait(game, key):
                    page = await player.press(await player.command("relics"), f"Open {room.name}")
                    assert room.title in page.text
                    opened += 1

    assert opened >= len(CONTENT.rooms)


def test_the_guide_has_every_relic_and_nothing_of_the_story():
    text = "\n".join(relics_topic(HelpContext(CONTENT, 1, {})))

    assert all(relic.blurb in text for relic in CONTENT.relics.values())
    for room in CONTENT.rooms.values():
        assert not [line for line in room.page.split("\n\n") if line[:40] in text]


def test_an_opened_door_and_a_kept_relic_each_change_the_picture():
    game = games.late()
    sealed = pictures.cross_section(game).png
    games.act(game, rooms.open_room, FIRST)
    opened = pictures.cross_section(game).png
    game.save.relics.kept[FIRST] = "mud_pie"

    assert len({sealed, opened, pictures.cross_section(game).png}) == 3
