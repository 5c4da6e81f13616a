"""Controls are found by their place and role, so that the bot's wording is free to change."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

EVERY_WAY = pytest.mark.parametrize("visitor", ["desktop", "phone", "keyboard"], indirect=True)
MOST_DAYS = 30
TUTORIAL_PRESSES = 5
"""Rocks, a pick, a wall, the list of callings, and one of them."""


def exported(visitor):
    visitor.say("/data export")
    with visitor.page.expect_download() as download:
        visitor.use(visitor.newest.get_by_role("link"))
    return json.loads(Path(download.value.path()).read_bytes())


@EVERY_WAY
def test_a_newcomer_plays_from_the_first_press_to_an_heir(visitor):
    page, newest = visitor.page, visitor.newest
    next_press, tour = page.locator("#start"), page.locator("#tour")
    expect(page.locator("nav button").first).to_be_visible()
    for step in range(1 + TUTORIAL_PRESSES):
        visitor.shoot(f"01-tutorial-{step}")
        assert visitor.sees(next_press)
        expect(tour).to_be_hidden()
        visitor.press(next_press)
        assert visitor.sees_the_top_of(newest)
        next_press = newest.locator(".press:enabled").first
    expect(tour).to_be_visible()
    visitor.shoot("02-clock-running")

    visitor.press(page.get_by_role("button", name="8 hours", exact=True))
    visitor.say("/status")
    expect(newest.locator(".picture")).to_be_visible()
    assert visitor.sees_the_top_of(newest)
    assert visitor.sees(next_press)
    visitor.shoot("03-panel")

    before = newest.inner_text()
    visitor.use(newest.locator(".opener").last)
    expect(newest.get_by_role("menu")).to_be_in_viewport(ratio=0.99)
    visitor.shoot("04-menu")
    visitor.press(newest.get_by_role("menuitemradio").nth(1))
    assert newest.inner_text() != before
    visitor.shoot("05-page")

    carry_on = newest.get_by_role("button", name="carry on")
    for _ in range(MOST_DAYS):
        visitor.press(page.get_by_role("button", name="1 day", exact=True))
        if page.locator("#unread").is_visible():
            visitor.shoot("06-new-dm")
            visitor.use(page.locator("#unread"))
        assert visitor.sees_the_top_of(newest)
        if carry_on.count():
            break
    expect(page.locator("nav .dm")).to_have_attribute("aria-current", "true")
    visitor.shoot("07-death")
    assert visitor.sees(carry_on.first)
    visitor.press(carry_on.first)
    visitor.shoot("08-heir")
    assert exported(visitor)["run"]["generation"] == 2
    visitor.shoot("09-export")


@EVERY_WAY
def test_commands_are_picked_and_ticks_are_kept(visitor):
    page, newest = visitor.page, visitor.newest
    offers = page.get_by_role("option")

    def pick(offer):
        expect(offer).to_be_visible()
        if visitor.how != "keyboard":
            return visitor.use(offer)
        for _ in range(offers.count()):
            if offer.get_attribute("aria-selected") != "true":
                page.keyboard.press("ArrowDown")
        return page.keyboard.press("Enter")

    visitor.type("/")
    expect(offers.first).to_be_visible()
    visitor.shoot("10-commands")
    pick(offers.filter(has=page.get_by_text("/craft", exact=True)))
    pick(offers.filter(has=page.get_by_text("item:", exact=True)))
    expect(offers.filter(has_text="pick").first).to_be_visible()
    visitor.shoot("11-autocomplete")
    pick(offers.filter(has_text="pick").first)
    assert visitor.line.input_value().startswith("/craft item:")
    visitor.press(page.get_by_role("button", name="Send"))
    expect(newest).to_contain_text("used /craft")

    visitor.say("/settings")
    opener = newest.locator(".menu:has([role=menuitemcheckbox]) .opener").first
    boxes = newest.get_by_role("menuitemcheckbox")
    visitor.use(opener)
    ticks = [box.is_checked() for box in boxes.all()]
    assert any(ticks)
    visitor.use(boxes.first)
    visitor.shoot("12-ticks")
    visitor.press(newest.get_by_role("menuitem", name="Done"))
    visitor.say("/settings")
    visitor.use(opener)
    assert [box.is_checked() for box in boxes.all()] == [not ticks[0], *ticks[1:]]


@EVERY_WAY
def test_a_newcomer_is_led_to_a_bell_a_siege_and_a_chronicle(visitor):
    page, tour = visitor.page, visitor.page.locator("#tour")
    visitor.say("/calling miner")
    for number, (stop, label, answer) in enumerate(
        [
            ("bell", "Answer the bell", "You gave a shift"),
            ("siege", "Stand watch", "You have 1 watch"),
            ("chronicle", "The season", "season"),
        ]
    ):
        visitor.use(tour)
        post = page.locator("article:focus")
        assert visitor.sees_the_top_of(post)
        visitor.shoot(f"{20 + number}-{stop}")
        assert visitor.sees(post.get_by_role("button", name=label))
        visitor.press(page.get_by_role("button", name=label).last)
        expect(visitor.newest).to_contain_text(answer)
    expect(tour).to_be_hidden()


def test_what_a_player_types_stays_text_and_a_mistake_is_kept_for_mending(visitor):
    page, markup = visitor.page, "<img><b>x</b>&amp;"
    visitor.say(f"/gather {markup}")
    expect(visitor.newest.locator(".embed")).to_contain_text(markup)
    visitor.say(f"/dig tiles:{markup}")
    expect(page.get_by_role("alert")).to_contain_text(markup)
    expect(visitor.line).to_have_value(f"/dig tiles:{markup}")
    expect(page.locator("img:not([src])")).to_have_count(0)
    visitor.shoot("13-refusals")


def test_a_reload_keeps_the_game_and_a_second_tab_follows_it(visitor):
    other = visitor.page.context.new_page()
    other.goto(visitor.page.url)
    visitor.say("/help")
    expect(other.locator("article")).to_contain_text("used /help")
    visitor.page.reload()
    expect(visitor.newest).to_contain_text("used /help")
    assert visitor.sees_the_top_of(visitor.newest)
    visitor.shoot("14-help")


@pytest.mark.parametrize("visitor", ["desktop", "phone"], indirect=True)
def test_a_reload_stays_where_it_was_and_what_was_read_stays_read(visitor):
    page, scroller = visitor.page, visitor.page.locator("#scroller")
    visitor.say("/calling miner")
    visitor.use(page.locator("#tour"))
    visitor.say("/skip 200")
    visitor.use(page.locator("#unread"))
    scroller.evaluate("it => it.scrollBy(0, -90)")
    visitor.type("/sta")
    top, tour = visitor.newest.bounding_box()["y"], page.locator("#tour").inner_text()

    page.reload()

    expect(page.locator("nav .dm")).to_have_attribute("aria-current", "true")
    assert visitor.newest.bounding_box()["y"] == pytest.approx(top, abs=1)
    expect(visitor.line).to_have_value("/sta")
    assert page.locator("#tour").inner_text() == tour
    visitor.use(page.locator("nav button").first)
    page.reload()
    expect(visitor.newest).to_contain_text("used /calling")
    assert visitor.sees_the_top_of(visitor.newest)
    expect(page.locator("#unread")).to_be_hidden()
    expect(page.locator("nav .dm .count")).to_have_count(0)


def test_the_page_reconnects_by_itself_and_keeps_the_line_that_was_not_sent(visitor):
    page, offline = visitor.page, visitor.page.get_by_text("not answering")
    visitor.say("/dig")
    page.context.set_offline(True)
    expect(offline).to_be_visible()
    visitor.type("/status")
    with page.expect_event("requestfailed", lambda sent: sent.url.endswith("/say")):
        page.keyboard.press("Enter")
    expect(visitor.line).to_have_value("/status")
    visitor.shoot("16-offline")

    page.context.set_offline(False)

    expect(offline).to_be_hidden()
    expect(page.get_by_role("alert")).to_be_hidden()
    visitor.say("")
    expect(visitor.newest).to_contain_text("used /status")


def test_a_half_typed_value_is_finished_and_a_number_out_of_range_is_explained(visitor):
    page = visitor.page
    visitor.say("/craft item:bri")
    expect(visitor.newest).to_contain_text("used /craft item:brick")

    with page.expect_response(lambda sent: '"/build hunting "' in (sent.request.post_data or "")):
        visitor.type("/build hunting ")
    expect(page.get_by_role("option")).to_have_text([re.compile("hunting lodge", re.IGNORECASE)])
    visitor.line.clear()

    visitor.say("/skip 0")
    expect(page.get_by_role("alert")).to_contain_text("must be a number from 0.01 up to 8,760")


def test_posts_name_the_player_and_bold_spans_lines(visitor):
    page = visitor.page
    expect(page.locator("#welcome")).to_contain_text("You are Robin")
    visitor.say("/server named:true")
    expect(visitor.newest).not_to_contain_text("**")
    expect(visitor.newest.locator(".bold", has_text="#village").first).to_be_visible()
    visitor.shoot("17-server")

    visitor.say("/hold gate:east")
    visitor.say("/skip 1")
    visitor.use(page.get_by_role("button", name="# village"))
    expect(page.get_by_role("log")).to_contain_text("Robin")


def test_goods_are_shown_with_their_icons(visitor):
    visitor.say("/dig")
    expect(visitor.newest.locator(".embed .emoji").first).to_be_visible()
    visitor.use(visitor.newest.locator(".opener").first)
    expect(visitor.newest.locator(".entry .emoji").first).to_be_visible()
    visitor.shoot("15-icons")
