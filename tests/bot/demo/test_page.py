"""The page's server, asked as the page asks it. tests/browser plays the page itself."""

import json
from datetime import timedelta

import aiohttp
import discord
import pytest

from bot.demo.page.chat import Chat
from bot.demo.page.server import serving
from bot.demo.player import DemoPlayer, SkipCommand
from bot.demo.sandbox import Sandbox


class Page:
    def __init__(self, sandbox, http):
        self.sandbox, self.http = sandbox, http
        self.general, self.inbox = sandbox.channel.id, sandbox.members["Robin"].user.dm_channel.id

    async def post(self, path, **data):
        async with self.http.post(path, json={"channel": str(self.general), **data}) as response:
            return await response.json()

    async def say(self, line, **data):
        return _answer(await self.post("/say", line=line, **data))

    async def press(self, message, control, **data):
        return _answer(
            await self.post("/press", message=message["id"], control=control["id"], **data)
        )

    async def channels(self):
        return [channel["messages"] for channel in (await self.post("/look"))["channels"]]

    async def get(self, path, **headers):
        async with self.http.get(path, headers=headers) as response:
            return response, await response.read()


def _answer(state):
    messages = [message for channel in state["channels"] for message in channel["messages"]]
    return next((message for message in messages if message["id"] == state["answer"]), None)


def _words(lines):
    return ["".join(span["text"] for span in line["spans"]) for line in lines]


def _controls(message):
    return [control for row in message["rows"] for control in row]


@pytest.fixture
async def page(settings, errors):
    skips = SkipCommand()
    async with (
        Sandbox(settings, [skips.command]) as sandbox,
        serving(Chat(DemoPlayer(sandbox, skips))) as address,
        aiohttp.ClientSession(address, headers={"Origin": address.rstrip("/")}) as http,
    ):
        yield Page(sandbox, http)


async def test_a_command_brings_its_picture_and_a_press_edits_its_message(page):
    first = await page.say("DIG  tiles = 3")
    assert first["body"]["asked"] == {"by": "Robin", "command": "/dig tiles:3"}
    response, data = await page.get(first["body"]["embeds"][0]["image"]["url"])
    assert (response.content_type, data[:4], first["body"]["files"]) == (
        "image/png",
        b"\x89PNG",
        [],
    )

    edited = await page.press(first, _controls(first)[0])
    assert (edited["id"], edited["body"]["is_edited"]) == (first["id"], True)


async def test_a_checklist_keeps_its_ticks_and_can_be_emptied(page):
    def checklist(message):
        return next(control for control in _controls(message) if control.get("min_values") == 0)

    shown = await page.say("/settings")
    for values in [checklist(shown)["options"][-1]["value"]], []:
        shown = await page.press(shown, checklist(shown), values=values)
        assert [o["value"] for o in checklist(shown)["options"] if o["is_ticked"]] == values


async def test_skipped_time_ends_in_a_dm_that_brings_an_heir(page):
    await page.say("/calling miner")
    await page.say("/skip hours:300")
    death = (await page.channels())[-1][-1]
    carry_on = next(c for c in _controls(death) if "carry on" in c["label"].lower())
    await page.press(death, carry_on, channel=page.inbox)

    (export,) = (await page.say("/data export", channel=page.inbox))["body"]["files"]
    response, data = await page.get(export["url"])
    assert response.content_type == "application/octet-stream"
    assert json.loads(data)["run"]["generation"] == 2


async def test_what_others_and_the_bot_do_is_seen_but_not_their_private_replies(page):
    sandbox, revision = page.sandbox, (await page.post("/look"))["revision"]
    assert await page.post("/look", seen=revision) == {}
    neighbour = sandbox.join("wren")
    await neighbour.slash(sandbox.channel, "dig")
    await neighbour.slash(sandbox.channel, "data export")
    icon = await sandbox.bot.create_application_emoji(name="ore", image=b"\x89PNG\r\n\x1a\nore")
    post = await sandbox.bot.get_partial_messageable(page.general).send("First")
    soon = discord.utils.format_dt(sandbox.env.now() + timedelta(hours=3), "R")
    await post.edit(content=f"{icon}{neighbour.mention} <b>\n\n{soon}")
    assert "channels" in await page.post("/look", seen=revision)

    await sandbox.skip(3600)
    state = await page.post("/look")
    dug, *_, post = [message["body"] for message in state["channels"][0]["messages"]]
    assert dug["asked"]["by"] == "wren"
    assert not any(message["body"]["is_private"] for message in state["channels"][0]["messages"])
    assert _words(post["content"]) == ["@wren <b>", "", "in 2 hours"]
    assert (await page.get(state["emojis"][post["content"][0]["spans"][0]["emoji"]]))[1][
        8:
    ] == b"ore"
    assert (await page.say("/data export"))["body"]["is_private"]


async def test_each_part_of_a_line_is_completed(page):
    for typed, offered in [
        ("/sta", "/status "),
        ("/data ", "/data export "),
        ("/dig ", "/dig goal:"),
        ("/dig go", "/dig goal:"),
        ("/dig tiles:3 g", "/dig tiles:3 goal:"),
        ("/craft item:", "/craft item:stone_pick "),
        ("/craft stone p", "/craft item:stone_pick "),
        ("/build hunting ", "/build machine:hunting_lodge "),
        ("/craft item:stone ", "/craft item:stone_pick "),
        ("/top board:dep", "/top board:depth "),
        ("/server private:", "/server private:true "),
        ("/server private:true hide: ", "/server private:true hide:Robin "),
    ]:
        offers = (await page.post("/complete", line=typed))["offers"]
        assert offered in [offer["line"] for offer in offers], typed
    assert (await page.post("/complete", line="/serv", channel=page.inbox))["offers"] == []


async def test_a_space_after_a_whole_value_moves_on_to_the_next_option(page):
    offers = (await page.post("/complete", line="/craft item:iron "))["offers"]
    assert [offer["label"] for offer in offers] == ["amount:"]


async def test_a_value_with_one_match_is_taken_and_any_other_is_sent_as_typed(page):
    for typed, sent in [
        ("/craft item:bri", "/craft item:brick"),
        ("/build hunting ", "/build machine:hunting_lodge"),
        ("/top board:dep", "/top board:depth"),
        ("/craft item:iron", "/craft item:iron"),
        ("/craft item:pick", "/craft item:pick"),
        ("/newrun challenges:typo, two", "/newrun challenges:typo, two"),
    ]:
        assert (await page.say(typed))["body"]["asked"]["command"] == sent


async def test_a_fast_typist_still_gets_suggestions(page):
    for _ in range(page.sandbox.settings.flood_burst * 3):
        assert (await page.post("/complete", line="/craft item:"))["offers"]


async def test_bad_input_is_refused_with_its_cause_and_posts_nothing(page):
    for path, data, cause in [
        ("/say", {"line": "/stats"}, "Did you mean /status?"),
        ("/say", {"line": "/skip 0"}, "“hours” must be a number from 0.01 up to 8,760, not “0”."),
        ("/say", {"line": "/skip hours:99999"}, "up to 8,760, not “99999”."),
        ("/say", {"line": "/server hour:24"}, "must be a whole number from 0 up to 23, not “24”."),
        ("/say", {"line": "/server", "channel": page.inbox}, "only in the server"),
        ("/say", {"line": "x" * 501}, "at most 500 characters"),
        ("/say", {"line": "/dig", "channel": 1}, "no such channel"),
        ("/press", {"message": 1, "control": "x"}, "gone"),
    ]:
        assert cause in (await page.post(path, **data))["refusal"]
    assert not any(await page.channels())


async def test_it_answers_only_its_own_page(page):
    response, _ = await page.get("/")
    assert response.url.host == "127.0.0.1"
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert (await page.get("/", Host="elsewhere.test"))[0].status == 403
    assert (await page.get("/server.py"))[0].status == 404

    dig = {"channel": page.general, "line": "/dig"}
    async with page.http.post("/say", json=dig | {"more": "x" * 20_000}) as large:
        assert large.status == 413
    async with aiohttp.ClientSession() as stranger:
        for headers in {}, {"Origin": "null"}, {"Origin": "http://127.0.0.1"}:
            async with stranger.post(response.url / "say", json=dig, headers=headers) as foreign:
                assert foreign.status == 403
    assert not any(await page.channels())
