import re
import time

import pytest
from discord import app_commands

from bot.art.icons import icons
from bot.screens.home.panel import CHOICE_EXPIRED
from db import prizes
from db.database import open_database
from game.content import load_content
from game.lifecycle.manager import pause_game
from game.state.run import Ancestor, Cause, Gravestone
from game.state.siege import CurrentOmen, Reward
from game.systems.digger import records
from game.systems.mine import rooms
from tests.support import games
from tests.support.crawler import OnLoopback, OnSimcord, crawl
from tests.support.storage import store_game_statements

LONGEST_NAME = "*_`" * 10 + "~|"
ADMINS_ONLY = {
    "ChronicleHere",
    "ChronicleAt",
    "StopChronicle",
    "PrivateForAll",
    "FinishSetUp",
    "PostBegin",
    "ServerPage",
    "NameTheHold",
    "GivePrize",
    "NoPrize",
}
NOT_IN_A_LATE_RUN = {"SkipTutorial", "ChooseCalling", "CarryOn", "Notices", "TopRuns"}
ON_DMS_AND_POSTS = {"AnswerBell"}
CLOSE_TO_A_DEATH = {"Brace"}
WHILE_A_BELL_HOLDS_THE_CLOCK = {"RunOn"}
AFTER_AN_ENDING = {"ChooseEnding", "PassOn", "Reread"}


def late():
    """With something to do everywhere: a tale, an omen, a dry tank and a gravestone."""
    game = games.late()
    council = game.save.council
    council.request, council.request_day = next(iter(game.content.tales)), 999
    game.save.omens.current = CurrentOmen("fleas", game.run.days_survived + 1, Reward.SOULS)
    for machine in game.save.machines.values():
        machine.charge //= 2
    game.save.gravestones.append(Gravestone(1, 1, {"stone": 10}))
    games.act(game, rooms.open_room, rooms.openable_room(game))
    game.save.refuge.halls, game.save.refuge.souls = 2, 40
    return game


def paused():
    game = games.started(calling="miner")
    games.act(game, pause_game)
    return game


def dead():
    return games.fall(late())


def ended():
    return games.fall(games.started(calling="miner", challenges=["lone_villager"]))


def five_hundred_generations():
    game = games.late(challenges=list(games.tuned().challenges)[1:])
    run = game.run
    run.villager_name = LONGEST_NAME
    for gen in range(1, 501):
        run.generation, run.days_survived = gen, 1_000 * gen
        game.save.lineage.append(
            Ancestor(
                name=LONGEST_NAME,
                gen=gen,
                days=run.days_survived,
                depth=run.depth_reached,
                tiles=10_000 * gen,
                rituals=gen,
                cosmetics=dict(run.cosmetics_loadout),
                calling=run.calling,
                cause=Cause.STARVATION_DEHYDRATION_AWAY,
                successor_relation=LONGEST_NAME,
            )
        )
        if gen > 470:
            run.run_uuid = f"line {gen}"
            records.save_score(game, Cause.STARVATION_DEHYDRATION_AWAY)
    run.generation += 1
    games.stock(game, **dict.fromkeys(game.content.materials, 999_999_999))
    return game


def too_long(shown):
    """Discord's limits that simcord does not enforce. A description of 4,096 has been cut short."""
    sizes = [(sum(map(len, shown.embeds)), 6000), (len(shown.message.components), 5)]
    for embed in shown.embeds:
        sizes += [(len(embed.title or ""), 256), (len(embed.description or ""), 4095)]
        sizes += [(len(field.value), 1024) for field in embed.fields]
    for row in shown.message.components:
        options = getattr(row.children[0], "options", ())
        sizes += [(len(row.children), 5), (len(options), 25)]
        sizes += [
            (len(text or ""), 100) for o in options for text in (o.label, o.value, o.description)
        ]
    sizes += [(len(label), 80) for label in shown.buttons]
    return [(size, limit) for size, limit in sizes if size > limit]


def within_three_presses(depths):
    return {kind for kind, depth in depths.items() if depth and depth <= 3}


async def crawled(world, game):
    alice = world.player("alice", admin=True)
    await alice.plant(game)
    commands = world.bot.tree.walk_commands()
    names = [c.qualified_name for c in commands if isinstance(c, app_commands.Command)]

    replies, depths = await crawl(OnSimcord(alice), names, world.settings.database)

    assert set(depths) <= set(world.bot.router.routes), "a button has no handler"
    assert not [(shown, sizes) for shown in replies if (sizes := too_long(shown))]
    assert not [shown for shown in replies if CHOICE_EXPIRED in shown.text], (
        "a fresh button was stale"
    )
    assert not [shown for shown in replies if re.search(r"(?<!\\)\*{4}", shown.text)], "bold twice"
    return depths


async def test_every_action_of_a_late_run_works_and_is_three_presses_from_the_panel(world):
    depths = await crawled(world, late())

    further = set(world.bot.router.routes) - within_three_presses(depths)
    further -= ON_DMS_AND_POSTS | CLOSE_TO_A_DEATH | WHILE_A_BELL_HOLDS_THE_CLOCK
    assert further <= ADMINS_ONLY | AFTER_AN_ENDING | NOT_IN_A_LATE_RUN


@pytest.mark.parametrize(
    ("run", "ways_on"),
    [
        (games.first_game, {"Dig", "SkipTutorial", "ChooseCalling"}),
        (paused, {"Resume"}),
        (dead, {"CarryOn", "Heirs"}),
        (ended, {"StartRun"}),
        (five_hundred_generations, {"Lineage", "TopRuns"}),
    ],
    ids=["new", "paused", "dead", "ended", "500 generations"],
)
async def test_every_button_works_and_every_screen_fits(world, run, ways_on):
    assert within_three_presses(await crawled(world, run())) >= ways_on


async def test_discords_own_schema_accepts_every_screen(loopback, launch, settings):
    alice = loopback.user("alice")
    alice.join(guild := loopback.guild("mine"), admin=True)
    out_of_reach = loopback.role(guild, "Winner", position=99)  # So that it has both its buttons.
    async with open_database(settings.database) as db:
        await db.write(*store_game_statements(alice.id, late(), int(time.time() * 1000)))
        await db.write(*prizes.set_role(guild.id, out_of_reach.id))
    await launch(flood_burst=10_000)
    await loopback.until(lambda: len(loopback.emojis) == len(icons(load_content())), within=20)
    names = [
        f"{command['name']} {part}".strip()
        for command in loopback.commands[None]
        for part in [o["name"] for o in command.get("options", ()) if o["type"] == 1] or [""]
    ]

    replies, depths = await crawl(OnLoopback(alice), names, settings.database)

    assert {"OrderCraft", "TakeDoor", "Wear", *ADMINS_ONLY} <= set(depths)
    assert not loopback.violations
    assert not any(reply.pings for reply in replies)
    assert any("<:stone_" in reply.text for reply in replies)
    assert not [r for r in replies if re.search(r"<@|\\x02", repr([r.embeds, r.components]))]
