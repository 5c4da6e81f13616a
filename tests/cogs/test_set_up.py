"""What an admin meets in `/server`: the first set-up, the Begin post and the count of players."""

import pytest

from bot.interactions.server_topics import TOPICS


@pytest.fixture
async def admin(world):
    return world.player("admin", admin=True)


async def test_the_set_up_is_one_screen_until_it_is_done_and_then_each_topic_has_a_page(admin):
    page = await admin.command("server")
    for step in "Post the chronicle here", "Post a Begin button here", "Make replies private":
        page = await admin.press(page, step)
        assert page.embeds[0].title == "Set up Mawbound"
    await admin.press(page, "Done")

    page = await admin.command("server")
    assert "Private for everyone" in page.text
    assert len(page.entries) == len(TOPICS)
    for name in page.entries:
        topic = await admin.choose(page, name)
        assert (topic.embeds[0].title, topic.private) == (name, True)
        page = await admin.press(topic, "All settings")


async def test_the_begin_button_gives_everyone_their_own_village_and_stays(
    world, admin, alice, bob
):
    await admin.press(await admin.command("server"), "Post a Begin button here")
    (post,) = await world.posts_in(world.channel)
    await world.restart()

    for player in alice, bob:
        panel = await player.press(post, "Begin")
        assert panel.private
        assert (await player.game()).run.villager_name in panel.text
    run_uuid = (await alice.game()).run.run_uuid
    await alice.press(post, "Begin")
    assert (await alice.game()).run.run_uuid == run_uuid
    assert [left.text for left in await world.posts_in(world.channel)] == [post.text]


async def test_a_begin_post_that_is_refused_names_the_permissions(world, admin):
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=403, code=50013)

    page = await admin.press(await admin.command("server"), "Post a Begin button here")

    assert "Send Messages" in page.text


async def test_players_are_counted_by_day_week_and_month_and_newcomers_once(
    world, admin, alice, bob
):
    """The world begins on Thursday 1 January."""

    async def counts():
        return (await admin.command("server")).text

    await admin.press(await admin.command("server"), "Done")
    await world.player("stranger", channel=world.other_server()).command("status")
    for player in alice, alice, bob:
        await player.command("status")
    assert "2 today, 2 this week, 2 this season" in await counts()
    assert "Newcomers" not in await counts()

    await world.skip_days(1)
    await alice.command("status")
    await bob.command("status", in_dm=True)
    await admin.command("top")
    assert "1 today, 2 this week, 2 this season" in await counts()
    assert "later day: 1 of 2" in await counts()

    await world.skip_days(3)
    await alice.command("status")
    assert "1 today, 1 this week, 2 this season" in await counts()
    (membership,) = (await alice.export())["memberships"]
    assert (membership["first_played"], membership["last_played"]) == ("2026-01-01", "2026-01-05")

    await world.skip_days(27)
    assert "0 today, 0 this week, 0 this season" in await counts()
    assert "Newcomers" not in await counts()


async def test_settings_says_so_for_as_long_as_the_last_dm_failed(world, alice):
    await alice.command("calling", calling="miner")
    assert "could not DM you" not in (await alice.command("settings")).text
    alice.close_dms()
    await world.skip_days(7)

    await alice.command("status")

    assert "could not DM you" in (await alice.command("settings")).text


async def test_the_chronicles_first_post_speaks_of_no_button_that_it_lacks(world, admin):
    await admin.command("server", chronicle=world.channel)

    (post,) = await world.posts_in(world.channel)
    assert ("Begin" in post.text) == ("Begin" in post.buttons)
