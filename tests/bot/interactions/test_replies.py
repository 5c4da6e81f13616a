import asyncio

import pytest

from bot.interactions import gate, reply
from bot.interactions.reply import show
from bot.routes import Home, Route
from bot.screens.kit.screen import Attachment, Button, Checklist, Menu, Option
from game.refusals import Reason, Refusal
from tests.support.probe import plain


@pytest.fixture
def world(probed):
    return probed


class Knock(Route):
    times: int = 1
    selected: tuple[str, ...] = ()


PANEL = plain(
    "panel",
    [Button("Knock", Knock(2)), Button("Again", Knock(2))],
    [],
    Menu("Go to", [Option("Thrice", Knock(3))]),
    Checklist("Tick", Knock(4), [Option("Ash", "ash"), Option("Elm", "elm")]),
    attachment=Attachment("door.txt", b"oak"),
)


def showing(screen, after=0):
    async def handler(interaction, route=None):
        await asyncio.sleep(after)
        await show(interaction, screen or plain(repr(route)))

    return handler


def prefer_private(game):
    game.profile.settings.private_replies = True


@pytest.fixture
async def panel(world, alice):
    return await world.run(alice, showing(PANEL))


@pytest.fixture
def slow(monkeypatch):
    monkeypatch.setattr(reply, "DEFER_AFTER_SECONDS", 0.01)
    return 0.05


async def test_buttons_and_menus_outlive_a_restart_and_edit_in_place(world, alice, panel):
    await world.restart()
    world.bot.router.add(Knock, showing(None))

    pressed = await alice.press(panel, "Again")
    chosen = await alice.choose(await world.run(alice, showing(PANEL)), "Thrice")
    ticked = await alice.choose(await world.run(alice, showing(PANEL)), "Ash", "Elm")

    assert (pressed.message.id, pressed.files) == (panel.message.id, {})
    assert [pressed.text, chosen.text] == [repr(Knock(2)), repr(Knock(3))]
    assert ticked.text == repr(Knock(4, ("ash", "elm")))


async def test_another_players_press_gets_a_private_pointer(world, bob, panel):
    world.bot.router.add(Knock, showing(None))

    answer = await bob.press(panel, "Knock")

    assert answer.private
    assert "/status" in answer.text
    assert world.channel.history()[0].embeds[0].description == "panel"


async def test_a_button_that_no_longer_means_anything_shows_the_present(world, alice, panel):
    world.bot.router._handlers[Home] = showing(None)
    assert (await alice.press(panel, "Knock")).text == repr(Home())


async def test_a_refusal_leaves_the_pressed_panel_as_it_is(world, alice, panel):
    async def refuse(interaction, route):
        raise Refusal(Reason.PAUSED)

    world.bot.router.add(Knock, refuse)

    answer = await alice.press(panel, "Knock")

    assert answer.private
    assert answer.message.id != panel.message.id


async def test_replies_are_public_until_the_player_or_the_server_says_otherwise(world, alice, bob):
    async def privacy():
        return [(await world.run(who, showing(plain("hi")))).private for who in (alice, bob)]

    assert await privacy() == [False, False]
    await world.turn(alice, prefer_private)
    assert await privacy() == [True, False]
    await world.bot.servers.set_private(world.guild.id, private=True)
    await world.restart()
    assert await privacy() == [True, True]


async def test_a_private_player_pressing_an_old_public_panel_is_answered_privately(
    world, alice, panel
):
    world.bot.router.add(Knock, showing(None))
    await world.turn(alice, prefer_private)

    assert (await alice.press(panel, "Knock")).private


@pytest.mark.parametrize("private", [False, True])
async def test_a_slow_command_defers_and_keeps_its_privacy(world, alice, slow, private):
    world.script = showing(plain("late", private=private), after=slow)

    result = await alice.member.slash(world.channel, "probe")

    answer = (result.followups or [result.response])[-1].message
    assert any(request.method == "PATCH" for request in world.env.http_requests)
    assert (answer.embeds[0].description, answer.flags.ephemeral) == ("late", private)


@pytest.mark.parametrize("private", [False, True])
async def test_a_slow_press_defers_and_keeps_its_privacy(world, alice, panel, slow, private):
    world.bot.router.add(Knock, showing(plain("late", private=private), after=slow))

    answer = await alice.press(panel, "Knock")

    assert (answer.text, answer.private) == ("late", private)
    assert (answer.message.id == panel.message.id) != private


async def test_a_handler_that_ends_without_an_answer_keeps_nobody_out(world, alice, monkeypatch):
    async def answers_by_itself(interaction):
        await interaction.response.send_message("done")

    monkeypatch.setattr(gate, "MAX_ACTIVE", 1)
    await world.restart()
    await world.run(alice, answers_by_itself)

    assert (await world.run(alice, showing(plain("served")))).text == "served"


async def test_a_flood_is_refused_privately_and_slows_nobody_else(world, alice, bob):
    hello = showing(plain("hi"))
    answers = [await world.run(alice, hello) for _ in range(21)]

    assert [answer.text == "hi" for answer in answers] == [True] * 20 + [False]
    assert answers[-1].private
    assert (await world.run(bob, hello)).text == "hi"
    await world.env.advance_time(0.5)
    assert (await world.run(alice, hello)).text == "hi"


async def test_commands_are_sent_to_discord_only_when_they_changed(world):
    def syncs():
        return sum(request.method == "PUT" for request in world.env.http_requests)

    await world.restart()
    assert syncs() == 1
    world._extra_commands = []
    await world.restart()
    assert syncs() == 2
