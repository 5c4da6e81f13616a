"""/village and /journal."""

import pytest

from bot.screens.home.panel import CHOICE_EXPIRED
from game.state.events import EventKind
from game.systems.people import tales
from tests.support import games


def asked(request):
    def ask(game):
        game.save.council.request = request
        game.save.council.request_day = game.run.days_survived + 1

    return ask


@pytest.fixture
async def digger(alice):
    game = games.started(calling="steward")
    games.stock(game, **dict.fromkeys(game.content.materials, 900))
    await alice.plant(game)
    return alice


async def test_the_verdict_comes_with_its_reason(world, digger):
    await digger.edit(lambda game: games.set_stores(game, food=1))
    assert "will **hold**: too little food" in (await digger.command("village")).text

    await world.skip_hours(6)
    assert "the village **held**: too little food" in (await digger.command("village")).text


async def test_the_elders_goal_and_the_next_milestone_are_shown(world, digger):
    content, text = world.bot.content, (await digger.command("village")).text

    assert next(iter(content.goals.values())).name in text
    assert f"milestone at {content.rules.village.milestone_souls} souls" in text


async def heard(digger, scene):
    await digger.edit(asked(scene))
    return await digger.press(await digger.command("status"), "Hear")


async def test_a_tale_shows_every_price_and_gives_the_answer_chosen(world, digger):
    page, game = await heard(digger, "leaking_roof"), await digger.game()
    scene = game.content.tales["leaking_roof"]
    offered = tales.terms(game, scene.answers["mend"])

    assert all(answer.label in page.buttons for answer in scene.answers.values())
    assert f"brings {offered.gives['gold']} gold" in page.text
    reply = await digger.press(page, "Mend it")

    assert scene.answers["mend"].text in reply.text
    assert f"+{offered.gives['gold']} gold" in reply.text
    assert (await digger.game()).save.inventory["wood"] == 900 - offered.costs["wood"]
    assert scene.answers["mend"].text in (await digger.command("journal")).text


async def test_an_answer_that_cannot_be_paid_for_is_shown_but_not_offered(world, digger):
    await digger.edit(lambda game: game.save.inventory.clear())

    page = await heard(digger, "leaking_roof")

    assert "Mend it" in page.text
    assert [control.label for control in page.controls if control.disabled] == ["Mend it"]


async def test_what_may_come_of_an_answer_is_shown_first_and_told_on_the_day(world, digger):
    page = await heard(digger, "snares")
    big = world.bot.content.answers["snares.big"]
    assert "at even odds" in page.text

    assert "Something will come of" in (await digger.press(page, big.label)).text
    await world.skip_hours(6 * big.after_days)

    panel = await digger.command("status")
    assert any(outcome.text in panel.text for outcome in big.later)


async def test_a_condition_that_an_answer_began_is_shown_while_it_holds(world, digger):
    answer = world.bot.content.answers["strike.pay"]
    name = world.bot.content.conditions[answer.deal.begins].name
    await digger.press(await heard(digger, "strike"), answer.label)

    assert name in (await digger.press(await digger.command("status"), "Ledger")).text
    await digger.edit(lambda game: setattr(game.run, "days_survived", answer.deal.days))
    assert name not in (await digger.press(await digger.command("status"), "Ledger")).text


async def test_a_journal_from_before_the_tales_still_reads(digger):
    await digger.edit(lambda game: game.emit(EventKind.REQUEST_FULFILLED, "wedding"))

    assert "Granted: A wedding." in (await digger.command("journal")).text


async def test_an_old_button_does_not_answer_a_later_tale(digger):
    old = await heard(digger, "leaking_roof")
    await digger.edit(asked("cairn"))

    reply = await digger.press(old, "Set out buckets")

    assert CHOICE_EXPIRED in reply.text
    assert (await digger.game()).save.council.request == "cairn"


async def test_standing_orders_are_a_press_away_once_earned(digger):
    assert "Standing orders" not in (await digger.command("village")).buttons
    await digger.edit(lambda game: setattr(game.save.standing_orders, "unlocked", True))

    wall = await digger.press(await digger.command("village"), "Standing orders")
    assert "Standing orders:" in wall.text


async def test_the_journal_pages_back_through_the_story(digger):
    def live(game):
        for souls in range(101, 121):
            game.emit(EventKind.MILESTONE, amount=souls)

    await digger.edit(live)

    newest = await digger.command("journal")
    assert "120 souls" in newest.text
    assert "101 souls" not in newest.text
    assert "101 souls" in (await digger.press(newest, "Next")).text


async def test_notices_that_could_not_be_sent_are_read_in_the_journal_by_the_heir(world, alice):
    await alice.command("calling", calling="miner")
    alice.close_dms()
    await world.skip_days(7)
    name = (await alice.game()).run.villager_name
    await alice.command("carryon")

    text = (await alice.command("journal")).text

    assert f"Warning: {name}" in text
    assert f"Death: {name}" in text
    assert "could not be delivered" in text


async def test_every_notice_can_be_read(world, alice):
    await alice.command("calling", calling="miner")
    for _ in range(3):
        await world.skip_days(7)
        await alice.command("carryon")

    listed = await alice.press(await alice.command("journal"), "notices")

    deaths = await world.bot.db.search("SELECT 1 FROM notices WHERE kind = 'death'")
    assert listed.text.count("Death: ") == len(deaths) >= 2


async def test_an_answer_that_cannot_be_paid_for_comes_last(digger):
    usual = (await heard(digger, "leaking_roof")).buttons[:3]
    await digger.edit(lambda game: game.save.inventory.clear())

    page = await heard(digger, "leaking_roof")

    assert page.buttons[0] != usual[0] == page.buttons[2]
