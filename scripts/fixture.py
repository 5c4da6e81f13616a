"""Write what a release leaves behind, which every later version must keep working with.

    python -m scripts.fixture tests/fixtures/VERSION

The folder gets a database with every kind of player, their exports, and one button or menu entry
of each kind. Add one for each release, and never replace one.
"""

import asyncio
import gzip
import json
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from discord import Permissions, app_commands
from pydantic_core import to_jsonable_python

from bot.routes import codec
from bot.routes.bell import AnswerBell, RunOn
from bot.routes.server import GivePrize, NoPrize
from bot.settings import Settings
from bot.turns.alarms import KINDS
from bot.turns.news import News, add_unread
from db import backups, uptime
from game.core import Game
from game.lifecycle import ending
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.omens import Trial
from game.state.run import Cause, Gravestone
from game.systems.digger import gathering
from game.systems.mine import digging, rooms
from game.systems.people import scout
from game.systems.siege import walls
from game.systems.works import building, crafts
from game.units import DAY, HOUR
from scripts.fixture_lines import played_lines
from tests.support import games, releases
from tests.support.contests import to_the_months_end
from tests.support.crawler import OnSimcord, crawl
from tests.support.planting import planted
from tests.support.probe import ProbedWorld
from tests.support.world import Player

LATE_DAYS = 70
PAST_A_PAGE = 11
HERE = ("tutorial", "early", "late", "busy", "paused", "hollow", "dead", "sealed", "chosen")
BY_HAND = (AnswerBell(1), RunOn(), GivePrize(), NoPrize())
"""These need a ringing bell or a role to be offered, and hold nothing that a screen works out."""
THERE = ("heir", "ended", "daring", "unreachable")
NEIGHBOURS = ("ringer", "helper", "hidden", "blocked", "erased")
IN_THE_SEASON = ("winner", "private")


def prosper(game: Game) -> None:
    """Play on with all that a digger could want, to leave no section of the save empty."""
    manager, content = GameManager(game), game.content
    moves = [
        partial(digging.dig, shifts=2),
        partial(gathering.gather, shifts=1),
        *(partial(building.build, name=key) for key in content.buildings),
        *(partial(crafts.craft, name=key) for key in content.recipes),
        walls.raise_wall,
    ]
    for _ in range(LATE_DAYS):
        if game.run.is_dead:
            manager.apply(continue_as_relative)
        game.save.maw.breaches = 0
        game.save.inventory = dict.fromkeys(content.materials, 500)
        game.save.picks = dict.fromkeys(game.save.picks.keys() | {list(content.picks)[-1]}, 500)
        for move in moves:
            with suppress(Refusal):
                manager.apply(move)
        manager.catch_up(DAY)


def busy() -> Game:
    """With a tale, the scout, an omen, a room, half-empty tanks and a gravestone all waiting."""
    game = games.late(seed=2)
    while scout.visit(game) is None:
        game.run.days_survived += 1
    council = game.save.council
    council.request, council.request_day = next(iter(game.content.tales)), 999
    for machine in game.save.machines.values():
        machine.charge //= 2
    game.save.gravestones.append(Gravestone(1, 1, {"stone": 10}))
    game.save.omens.trial = Trial("fleas", game.run.days_survived + 1)
    games.act(game, rooms.open_room, rooms.ready(game))
    game.save.refuge.halls, game.save.refuge.souls = 2, 40
    return game


def sealed() -> Game:
    """At the Floor, with every page read and the last choice still to make."""
    game = games.late(seed=4)
    games.sink_shaft(game, 341)
    game.save.refuge.halls, game.save.refuge.souls = 4, 100
    for room in game.content.rooms:
        games.act(game, rooms.open_room, room)
        games.act(game, rooms.keep, game.save.relics.offers[room][0])
    games.act(game, ending.seal)
    return game


def emptied() -> Game:
    """The digger starves with no villager left to follow."""
    game = games.started(seed=5)
    game.save.village.population = 0
    return games.fall(game, Cause.STARVATION_AWAY)


async def populate(world: ProbedWorld) -> dict:
    """The end of a month and two days more, after which every run is stored as of one moment."""
    there, began = world.other_server(), world.bot.clock.now()
    lines = played_lines(world.bot.content) | {"emptied": emptied()}
    cast = {name: world.player(name, admin=True) for name in HERE}
    cast |= {name: world.player(name, admin=True, channel=there) for name in THERE}
    cast |= {name: world.player(name) for name in (*NEIGHBOURS, *lines)}
    await cast["late"].command("server", chronicle=world.channel)
    await cast["heir"].command("server", private=True)

    await play_a_season(world, cast, {name: lines.pop(name) for name in IN_THE_SEASON})
    await play_two_days(world, cast)
    await meet_the_neighbours(world, cast)

    await world.begin(cast["dead"], hours_to_live=1)
    await world.env.advance_time(2 * HOUR)  # No job runs, so the death's DM stays in the outbox.
    for name, game in lines.items():
        await give(cast[name], game)
    for name, player in cast.items():
        if name != "erased":
            await world.bot.turns.tend(player.id)
    returns = (await world.bot.turns.peek(cast["early"].id)).summary
    unseen = add_unread(cast["early"].id, News(outage_seconds=600, returns=returns), "lost reply")
    await world.bot.db.write(unseen, uptime.add_outage(uptime.Outage(began - 600_000, began)))
    await world.bot.heartbeat.beat()
    return cast


async def give(player: Player, game: Game) -> None:
    """Make `game` their first run. Unlike `Player.plant`, this records no erasure."""
    world = player.world
    game.run.start_timestamp = world.now - game.save.clock.seconds
    await world.bot.db.write(*planted(player.id, game, world.bot.clock.now()))
    await player.command("status")


async def play_a_season(world: ProbedWorld, cast: dict, lines: dict[str, Game]) -> None:
    """Two lines have a trial judged before the month ends, and the better gets the prize role."""
    may_give = Permissions(manage_guild=True, manage_roles=True)
    rank = world.guild.create_role("Owner", permissions=may_give)
    owner = world.guild.add_member(world.env.create_user("owner"), roles=[rank])
    await owner.slash(world.channel, "server", role=world.guild.create_role("Champion"))
    await to_the_months_end(world, hours_past=-50)
    for name, game in lines.items():
        await give(cast[name], game)
    await cast["private"].command("settings", private=True)
    await cast["winner"].command("settings", named=True)
    await world.skip_hours(49)
    await cast["winner"].command("pause")
    await world.skip_hours(11)


async def meet_the_neighbours(world: ProbedWorld, cast: dict) -> None:
    """All stand a watch, a bell rings and is answered, and three lose their names in three ways."""
    await world.begin(cast["ringer"], hours_to_live=13)
    await cast["ringer"].command("settings", bell=True)
    for name in *NEIGHBOURS, "private":
        await cast[name].command("dig" if name in NEIGHBOURS else "status")
        await cast[name].command("hold", gate="north")
    await world.skip_hours(1.5)
    posts = await world.posts_in(world.channel)
    bell = next(post for post in reversed(posts) if "Answer the bell" in post.buttons)
    for name in "helper", "erased":
        await cast[name].press(bell, "Answer the bell")
    await cast["late"].command("server", hide=cast["hidden"], block=cast["blocked"])
    await cast["erased"].press(await cast["erased"].command("data forget"), "Erase everything")
    await world.skip(120)


async def play_two_days(world: ProbedWorld, cast: dict) -> None:
    cast["unreachable"].close_dms()
    for name in "late", "heir", "unreachable":
        await world.begin(cast[name], hours_to_live=13)
    await cast["paused"].command("newrun", calling="hunter")
    await cast["paused"].command("dig")
    await world.skip_days(1)

    await cast["paused"].command("pause")
    await cast["heir"].command("carryon")
    await cast["early"].command("calling", calling="mason")
    await cast["daring"].command("newrun", calling="miner")
    question = await cast["daring"].command("newrun", calling="mason", challenges="two_fronts")
    await cast["daring"].press(question, "Abandon")
    await cast["ended"].command("newrun", calling="miner", challenges="lone_villager")
    for name in "early", "heir", "daring", "ended":
        await cast[name].command("dig")
    await cast["ended"].edit(games.fall)
    await cast["heir"].command("server", hide=cast["daring"])
    await world.turn(cast["early"], overturn_settings)
    await world.skip_days(1)

    for _ in range(PAST_A_PAGE):
        await cast["heir"].edit(fall_among_kin)
        await cast["heir"].edit(continue_as_relative)
    await world.bot.jobs.run_now()
    await cast["late"].edit(continue_as_relative)
    await cast["late"].edit(prosper)
    await give(cast["busy"], busy())
    for name in "sealed", "chosen":
        await give(cast[name], sealed())
    choice = await cast["chosen"].command("status")
    await cast["chosen"].press(choice, choice.controls[0])
    await give(cast["hollow"], games.late(seed=3))
    await cast["hollow"].press(await cast["hollow"].command("hollow"), "Go down")
    await cast["tutorial"].command("dig")
    for name in "late", "heir":
        hold = await cast[name].command("hold")
        await cast[name].press(hold, hold.controls[0])


def fall_among_kin(game: Game) -> None:
    game.save.village.population, game.save.maw.breaches = game.save.village.peak, 0
    game.save.omens.trial = None  # Under some omens the Maw does not bite.
    game.refresh_modifiers()
    if not game.run.is_dead:  # Thirst may have come first.
        games.fall(game)


def overturn_settings(game: Game) -> None:
    """None at its default, so that one which is lost shows."""
    settings = game.profile.settings
    for name in settings.__slots__:
        if isinstance(value := getattr(settings, name), bool):
            setattr(settings, name, not value)
    settings.warning_lead_hours = 5
    settings.dms = {key: not kind.by_default for key, kind in KINDS.items()}


async def buttons(world: ProbedWorld, cast: dict) -> list[dict]:
    """For each route, a button and a menu entry if it has both, and what each one meant."""
    routes, found = world.bot.router.routes, {}
    commands = [c for c in world.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    names = [command.qualified_name for command in commands if command.name != "probe"]
    for name in "busy", "tutorial", "paused", "dead", "heir", "hollow", "sealed", "chosen":
        client = OnSimcord(cast[name])
        replies, _ = await crawl(client, names, world.settings.database)
        for reply in *replies, *await cast[name].dms():
            for press in client.presses(reply):
                route = codec.decode(codec.split(press.custom_id)[1] or press.value, routes)
                kind, fields = type(route).__name__, to_jsonable_python(vars(route))
                sample = {"player": name, **vars(press), "route": kind, "fields": fields}
                key = kind, press.value is None
                if key not in found or _filled(sample) > _filled(found[key]):
                    found[key] = sample
    for route in BY_HAND:
        kind, fields = type(route).__name__, to_jsonable_python(vars(route))
        press = {"custom_id": codec.custom_id(cast["busy"].id, 0, route), "value": None}
        found[kind, True] = {"player": "busy", **press, "route": kind, "fields": fields}
    earlier = {old["route"] for release in releases.RELEASES for old in releases.buttons(release)}
    if missing := set(routes) - earlier - {kind for kind, _ in found}:
        raise SystemExit(f"No player is offered {sorted(missing)}. Add one who is.")
    return [found[key] for key in sorted(found)]


def _filled(sample: dict) -> int:
    return sum(map(bool, sample["fields"].values()))


async def main(target: Path, scratch: Path) -> None:
    settings = Settings.model_construct(database=scratch / "mawbound.db")
    async with ProbedWorld(settings) as world:
        cast, exports = await populate(world), {}
        erased = cast.pop("erased")
        backups.take(settings.database, scratch / "copy.db")
        scene = {
            "at": world.env.now().isoformat(),
            "players": {name: [p.id, p.channel.guild.id] for name, p in cast.items()},
            "erased": erased.id,
        }
        for name, player in cast.items():
            player.seconds_per_move = 0
            exports[name] = await player.export()
            del player.seconds_per_move
        samples = await buttons(world, cast)
    backups.take(scratch / "copy.db", target / "mawbound.sqlite")
    (target / "scene.json").write_text(json.dumps(scene) + "\n")
    (target / "exports.json.gz").write_bytes(gzip.compress(json.dumps(exports).encode(), mtime=0))
    (target / "buttons.jsonl").write_text("".join(json.dumps(s) + "\n" for s in samples))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(sys.argv[1]), Path(folder)))
