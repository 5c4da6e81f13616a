"""The last choice, the relic that a sealed line passes on, and the codex."""

import pytest

from bot import art
from bot.screens.home.panel import CHOICE_EXPIRED
from bot.screens.player.codex import CHAPTERS
from game.content import load_content
from game.lifecycle import ending
from game.systems.mine import rooms
from tests.support import games
from tests.support.world import forge

CONTENT = load_content()
ENDINGS = CONTENT.endings
CHOICES = [key for key, entry in ENDINGS.items() if entry.choice]


def at_the_floor(pages=5):
    game = games.late(challenges=())
    games.sink_shaft(game, 341)
    game.save.refuge.halls, game.save.refuge.souls = 4, 100
    for room in list(CONTENT.rooms)[:pages]:
        games.act(game, rooms.open_room, room)
        games.act(game, rooms.keep, game.save.relics.offers[room][0])
    return game


async def seal(player):
    asked = await player.press(await player.command("refuge"), "Seal the door…")
    return await player.press(asked, "Seal it on 100 souls")


@pytest.mark.parametrize("key", CHOICES)
async def test_sealing_with_every_page_offers_a_last_choice_which_is_made_once(alice, key):
    (other,) = set(CHOICES) - {key}
    await alice.plant(at_the_floor())
    choice, again = await seal(alice), await alice.command("status")
    assert choice.buttons[:2] == [ENDINGS[each].choice for each in CHOICES]

    last = await alice.press(choice, ENDINGS[key].choice)

    assert ENDINGS[key].text in last.text
    assert "100 souls saved" in last.text
    assert last.files["ending.png"] != choice.files["ending.png"]
    assert CHOICE_EXPIRED in (await alice.press(again, ENDINGS[other].choice)).text
    await alice.command("newrun", calling="mason")
    chapter = await alice.command("codex", chapter="endings")
    assert ENDINGS[other].name not in chapter.text
    assert ENDINGS[key].text in (await alice.press(chapter, ENDINGS[key].name)).text


async def test_with_a_page_unread_there_is_no_choice(alice):
    await alice.plant(at_the_floor(pages=4))

    last = await seal(alice)

    assert ENDINGS["sealed"].text in last.text
    assert not {ENDINGS[key].choice for key in CHOICES} & set(last.buttons)
    assert games.refusal(await alice.game(), ending.choose, CHOICES[0])


async def test_a_new_run_asks_before_it_leaves_the_last_choice_unmade(alice):
    game = at_the_floor()
    game.save.refuge.seals_at_breach = True
    await alice.plant(games.fall(game))

    asked = await alice.command("newrun", calling="mason")

    assert "last choice" in asked.text
    assert ENDINGS[CHOICES[0]].choice in (await alice.command("status")).buttons


async def test_a_sealed_line_passes_on_the_relic_that_is_picked(alice):
    game = at_the_floor(pages=3)
    first, _, last = game.save.relics.kept.values()
    await alice.plant(game)
    sealed = await seal(alice)
    assert (await alice.game()).profile.heirloom == last

    await alice.choose(sealed, CONTENT.relics[first].name)

    await alice.command("newrun", calling="mason")
    heir = await alice.game()
    heir.run.days_survived, heir.run.depth_reached = 30, 100
    room = games.act(heir, rooms.open_room, rooms.openable_room(heir))
    assert heir.save.relics.offers[room][0] == first


def test_a_line_that_is_not_sealed_passes_on_nothing():
    game = at_the_floor()
    game.save.maw.breaches = 2

    games.fall(game)

    assert not game.profile.heirloom
    assert games.refusal(game, ending.leave_relic, next(iter(game.save.relics.kept.values())))


def test_each_ending_has_a_scene_of_its_own_and_the_refuge_shows_in_the_mine():
    game = at_the_floor()
    with_it = art.cross_section(game)
    game.save.refuge.halls = game.save.refuge.souls = 0
    assert "holds 100" in with_it.alt
    assert with_it.png != art.cross_section(game).png
    assert art.endings.SCENES.keys() == ENDINGS.keys()


async def test_a_newcomers_codex_names_nothing_that_they_have_not_seen(alice):
    contents = await alice.press(await alice.command("status"), "Codex")
    assert "0%" in contents.text
    told = "\n".join([(await alice.command("codex", chapter=key)).text for key in CHAPTERS])
    told += (await forge(alice, f'Reread["{CHOICES[0]}"]')).text

    tables = (CONTENT.discoveries, CONTENT.omens, CONTENT.relics, CONTENT.tales, ENDINGS)
    secrets = [entry.name for table in tables for entry in table.values()]
    assert not [name for name in secrets if name in told]
    assert not [room for room in CONTENT.rooms.values() if room.title in told]


async def test_the_codex_adds_one_line_to_another(alice):
    game = games.started()
    game.run.discovery_types_found, game.run.peaks = {"geode": True}, {"stone": 900, "gold": 2}
    await alice.plant(game)
    await alice.press(await alice.command("newrun", calling="mason"), "Abandon and start anew")

    def find(game):
        game.run.discovery_types_found, game.run.peaks = {"old_camp": True}, {"stone": 5, "gold": 7}

    await alice.edit(find)

    assert f"2 of {len(CONTENT.discoveries)}" in (await alice.command("codex")).text
    peaks = (await alice.command("codex", chapter="peaks")).text
    assert "900 stone" in peaks
    assert "7 gold" in peaks
