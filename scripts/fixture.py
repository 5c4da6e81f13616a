"""Write a release's test fixture: stored data that every later version must still work with.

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
from bot.routes.community import AnswerBell, GivePrize, NoPrize, RunOn
from bot.settings import Settings
from bot.turns.news import News, add_unread
from bot.turns.notice_kinds import NOTICE_KINDS
from db import backups, uptime
from game.core import Game
from game.lifecycle import ending
from game.lifecycle.carry_on import continue_as_relative
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.run import Cause, Gravestone
from game.state.siege import CurrentOmen, Reward
from game.systems.digger import gathering
from game.systems.mine import digging, rooms
from game.systems.siege import walls
from game.systems.works import building, crafts
from game.units import DAY, HOUR
from scripts.fixture_lines import played_lines
from tests.support import games, releases
from tests.support.crawler import OnSimcord, crawl
from tests.support.probe import ProbedWorld
from tests.support.season_play import to_the_months_end
from tests.support.storage import store_game_statements
from tests.support.world import Player

LATE_DAYS = 70
DEATHS_TO_FILL_A_PAGE = 11
IN_SERVER_1 = ("tutorial", "early", "late", "busy", "paused", "hollow", "dead", "sealed", "chosen")
UNCRAWLED_ROUTES = (AnswerBell(1), RunOn(), GivePrize(), NoPrize())
"""Buttons that the crawl cannot reach. They are safe to build here, as they hold no game state."""
IN_SERVER_2 = ("heir", "ended", "daring", "unreachable")
NEIGHBOURS = ("ringer", "helper", "hidden", "blocked", "erased")
IN_THE_SEASON = ("winner", "private")


def play_with_everything(game: Game) -> None:
    """Play on with unlimited materials, so that no section of the save is left empty."""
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


def busy_game() -> Game:
    """Return a game with a tale, an omen, a relic choice and a grave all waiting."""
    game = games.late(seed=2)
    council = game.save.council
    council.request, council.request_day = next(iter(game.content.tales)), 999
    for machine in game.save.machines.values():
        machine.charge //= 2
    game.save.gravestones.append(Gravestone(1, 1, {"stone": 10}))
    game.save.omens.current = CurrentOmen("fleas", game.run.days_survived + 1, Reward.SOULS)
    games.act(game, rooms.open_room, rooms.openable_room(game))
    game.save.refuge.halls, game.save.refuge.souls = 2, 40
    return game


def sealed_game() -> Game:
    """Return a game that has ended with the refuge sealed, and whose last choice is still open."""
    game = games.late(seed=4)
    games.sink_shaft(game, 341)
    game.save.refuge.halls, game.save.refuge.souls = 4, 100
    for room in game.content.rooms:
        games.act(game, rooms.open_room, room)
        games.act(game, rooms.keep, game.save.relics.offers[room][0])
    games.act(game, ending.seal)
    return game


def dead_without_heir() -> Game:
    """Return a game whose character starved with no villager left to take over."""
    game = games.started(seed=5)
    game.save.village.population = 0
    return games.fall(game, Cause.STARVATION_AWAY)


async def populate(world: ProbedWorld) -> dict:
    """Play through a month's end and two more days, and store every run as of one moment."""
    there, began = world.other_server(), world.bot.clock.now()
    lines = played_lines(world.bot.content) | {"emptied": dead_without_heir()}
    users = {name: world.player(name, admin=True) for name in IN_SERVER_1}
    users |= {name: world.player(name, admin=True, channel=there) for name in IN_SERVER_2}
    users |= {name: world.player(name) for name in (*NEIGHBOURS, *lines)}
    await users["late"].command("server", chronicle=world.channel)
    await users["heir"].command("server", private=True)

    await play_a_season(world, users, {name: lines.pop(name) for name in IN_THE_SEASON})
    await play_two_days(world, users)
    await meet_the_neighbours(world, users)

    await world.begin(users["dead"], hours_to_live=1)
    await world.env.advance_time(2 * HOUR)  # No job runs, so the death's DM stays in the outbox.
    for name, game in lines.items():
        await store_first_run(users[name], game)
    for name, player in users.items():
        if name != "erased":
            await world.bot.turns.run_job_turn(player.id)
    returns = (await world.bot.turns.peek(users["early"].id)).summary
    unseen = add_unread(users["early"].id, News(outage_seconds=600, returns=returns), "lost reply")
    await world.bot.db.write(unseen, uptime.add_outage(uptime.Outage(began - 600_000, began)))
    await world.bot.heartbeat.beat()
    return users


async def store_first_run(player: Player, game: Game) -> None:
    """Make `game` the player's first run. Unlike `Player.plant`, this records no erasure."""
    world = player.world
    game.run.start_timestamp = world.now - game.save.clock.seconds
    await world.bot.db.write(*store_game_statements(player.id, game, world.bot.clock.now()))
    await player.command("status")


async def play_a_season(world: ProbedWorld, users: dict, lines: dict[str, Game]) -> None:
    """Have two players score before the month ends, so that the better gets the winner's role."""
    may_give = Permissions(manage_guild=True, manage_roles=True)
    rank = world.guild.create_role("Owner", permissions=may_give)
    owner = world.guild.add_member(world.env.create_user("owner"), roles=[rank])
    await owner.slash(world.channel, "server", role=world.guild.create_role("Champion"))
    await to_the_months_end(world, hours_past=-50)
    for name, game in lines.items():
        await store_first_run(users[name], game)
    await users["private"].command("settings", private=True)
    await users["winner"].command("settings", named=True)
    await world.skip_hours(49)
    await users["winner"].command("pause")
    await world.skip_hours(11)


async def meet_the_neighbours(world: ProbedWorld, users: dict) -> None:
    """Use the shared features: the Hold, a bell, and hiding, banning and erasing a player."""
    await world.begin(users["ringer"], hours_to_live=13)
    await users["ringer"].command("settings", bell=True)
    for name in *NEIGHBOURS, "private":
        await users[name].command("dig" if name in NEIGHBOURS else "status")
        await users[name].command("hold", gate="north")
    await world.skip_hours(1.5)
    posts = await world.posts_in(world.channel)
    bell = next(post for post in reversed(posts) if "Answer the bell" in post.buttons)
    for name in "helper", "erased":
        await users[name].press(bell, "Answer the bell")
    await users["late"].command("server", hide=users["hidden"], block=users["blocked"])
    await users["erased"].press(await users["erased"].command("data forget"), "Erase everything")
    await world.skip(120)


async def play_two_days(world: ProbedWorld, users: dict) -> None:
    users["unreachable"].close_dms()
    for name in "late", "heir", "unreachable":
        await world.begin(users[name], hours_to_live=13)
    await users["paused"].command("newrun", calling="hunter")
    await users["paused"].command("dig")
    await world.skip_days(1)

    await users["paused"].command("pause")
    await users["heir"].command("carryon")
    await users["early"].command("calling", calling="mason")
    await users["daring"].command("newrun", calling="miner")
    question = await users["daring"].command("newrun", calling="mason", challenges="two_fronts")
    await users["daring"].press(question, "Abandon")
    await users["ended"].command("newrun", calling="miner", challenges="lone_villager")
    for name in "early", "heir", "daring", "ended":
        await users[name].command("dig")
    await users["ended"].edit(games.fall)
    await users["heir"].command("server", hide=users["daring"])
    await world.turn(users["early"], change_every_setting)
    await world.skip_days(1)

    for _ in range(DEATHS_TO_FILL_A_PAGE):
        await users["heir"].edit(die_leaving_an_heir)
        await users["heir"].edit(continue_as_relative)
    await world.bot.jobs.run_now()
    await users["late"].edit(continue_as_relative)
    await users["late"].edit(play_with_everything)
    await store_first_run(users["busy"], busy_game())
    for name in "sealed", "chosen":
        await store_first_run(users[name], sealed_game())
    choice = await users["chosen"].command("status")
    await users["chosen"].press(choice, choice.controls[0])
    await store_first_run(users["hollow"], games.late(seed=3))
    await users["hollow"].press(await users["hollow"].command("hollow"), "Go down")
    await users["tutorial"].command("dig")
    for name in "late", "heir":
        hold = await users[name].command("hold")
        await users[name].press(hold, hold.controls[0])


def die_leaving_an_heir(game: Game) -> None:
    game.save.village.population, game.save.maw.breaches = game.save.village.peak, 0
    game.save.omens.current = None  # Under some omens the Maw does not bite.
    game.refresh_modifiers()
    if not game.run.is_dead:  # Thirst may have come first.
        games.fall(game)


def change_every_setting(game: Game) -> None:
    """Move each setting off its default, so that a test notices if one is lost."""
    settings = game.profile.settings
    for name in settings.__slots__:
        if isinstance(value := getattr(settings, name), bool):
            setattr(settings, name, not value)
    settings.warning_lead_hours = 5
    settings.dms = {key: not kind.on_by_default for key, kind in NOTICE_KINDS.items()}


async def sample_buttons(world: ProbedWorld, users: dict) -> list[dict]:
    """Return one button and one menu entry for each kind of route, with its decoded fields."""
    routes, found = world.bot.router.routes, {}
    commands = [c for c in world.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    names = [command.qualified_name for command in commands if command.name != "probe"]
    for name in "busy", "tutorial", "paused", "dead", "heir", "hollow", "sealed", "chosen":
        client = OnSimcord(users[name])
        replies, _ = await crawl(client, names, world.settings.database)
        for reply in *replies, *await users[name].dms():
            for press in client.presses(reply):
                route = codec.decode(codec.split(press.custom_id)[1] or press.value, routes)
                kind, fields = type(route).__name__, to_jsonable_python(vars(route))
                sample = {"player": name, **vars(press), "route": kind, "fields": fields}
                key = kind, press.value is None
                if key not in found or _filled_fields(sample) > _filled_fields(found[key]):
                    found[key] = sample
    for route in UNCRAWLED_ROUTES:
        kind, fields = type(route).__name__, to_jsonable_python(vars(route))
        press = {"custom_id": codec.custom_id(users["busy"].id, 0, route), "value": None}
        found[kind, True] = {"player": "busy", **press, "route": kind, "fields": fields}
    earlier = {old["route"] for release in releases.RELEASES for old in releases.buttons(release)}
    if missing := set(routes) - earlier - {kind for kind, _ in found}:
        raise SystemExit(f"No player is offered {sorted(missing)}. Add one who is.")
    return [found[key] for key in sorted(found)]


def _filled_fields(sample: dict) -> int:
    return sum(map(bool, sample["fields"].values()))


async def main(target: Path, scratch: Path) -> None:
    settings = Settings.model_construct(database=scratch / "mawbound.db")
    async with ProbedWorld(settings) as world:
        users, exports = await populate(world), {}
        erased = users.pop("erased")
        backups.take(settings.database, scratch / "copy.db")
        scene = {
            "at": world.env.now().isoformat(),
            "players": {name: [p.id, p.channel.guild.id] for name, p in users.items()},
            "erased": erased.id,
        }
        for name, player in users.items():
            player.seconds_per_move = 0
            exports[name] = await player.export()
            del player.seconds_per_move
        samples = await sample_buttons(world, users)
    backups.take(scratch / "copy.db", target / "mawbound.sqlite")
    (target / "scene.json").write_text(json.dumps(scene) + "\n")
    (target / "exports.json.gz").write_bytes(gzip.compress(json.dumps(exports).encode(), mtime=0))
    (target / "buttons.jsonl").write_text("".join(json.dumps(s) + "\n" for s in samples))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(sys.argv[1]), Path(folder)))
