"""Setting up a new run. The same screen asks, when a line would be given up for it."""

from discord import ButtonStyle

from bot.routes import offers
from bot.routes.new_run import Dare, StartRun
from bot.routes.places import DigSite, NewRun
from bot.screens.kit import frame, listing, words
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Screen
from bot.turns.turn import Turn
from game.content import Content
from game.core import Game
from game.lifecycle import callings, harrow
from game.systems.digger.death import line_is_at_stake


def calling_entries(content: Content) -> dict[str, tuple[str, str]]:
    """Each name and blurb, by the id that a player types."""
    entries = {key: (calling.name, calling.blurb) for key, calling in content.callings.items()}
    return entries | {callings.NONE: ("No calling", "No head start, and none to be had later.")}


def set_up(turn: Turn[object], plan: NewRun) -> Screen:
    game, content, dared, terrain = turn.game, turn.game.content, plan.dared, plan.terrain
    entries, challenges = calling_entries(content), harrow.from_bits(content, dared)
    calling = plan.calling if plan.calling in entries else _usual_calling(game)
    callings_menu = [
        Option(name, NewRun(key, dared, terrain), listing.entry(blurb), selected=key == calling)
        for key, (name, blurb) in entries.items()
    ]
    challenges_menu = [
        Option(entry.name, key, listing.entry(entry.blurb), selected=key in challenges)
        for key, entry in content.challenges.items()
    ]
    at_stake = line_is_at_stake(game)
    start = Button(
        "Abandon and start anew" if at_stake else "Start the run",
        StartRun(offers.new_run(game), calling, dared, terrain),
        ButtonStyle.danger if at_stake else ButtonStyle.success,
    )
    if terrain is None:
        ground = "new. `/newrun harrow:` takes a friend's code."
        other_ground = Button("Keep my terrain", NewRun(calling, dared, game.save.seeds.terrain))
    else:
        ground = f"Harrow `{harrow.encode(terrain, dared)}`"
        other_ground = Button("New terrain", NewRun(calling, dared))
    return frame.screen(
        turn,
        "A new run",
        _stakes(game) if at_stake else "",
        words.lines(
            "**Calling:** {}. {}".format(*entries[calling]),
            _challenges(content, challenges) or "**Challenges:** none",
            f"**Terrain:** {ground}",
        ),
        "*Your totals, top runs, looks and places on the boards are kept.*",
        rows=[
            Menu("Calling", callings_menu),
            Checklist("Add challenges…", Dare(calling, terrain), challenges_menu),
            [start, other_ground],
        ],
    )


def started(turn: Turn[object]) -> Screen:
    game, souls = turn.game, words.count(turn.game.save.village.population, "soul")
    calling = words.name(game.content, game.run.calling)
    return frame.screen(
        turn,
        frame.heading(game),
        words.lines(
            f"**A new line begins with {frame.digger(game)}{calling and f' the {calling}'}**, in a "
            f"village of {souls}. The clock is running.",
            _challenges(game.content, game.run.challenges),
            f"Friends can race this world with the Harrow `{harrow.code(game)}`.",
        ),
        frame.forecast(turn),
        rows=[[Button("To the mine", DigSite(), ButtonStyle.primary)], frame.GO_TO],
    )


def _usual_calling(game: Game) -> str:
    if game.run.tutorial_clock_frozen:
        return next(iter(game.content.callings))
    return game.run.calling or callings.NONE


def _stakes(game: Game) -> str:
    run = game.run
    line = f"day {run.days_survived:,}, with {words.count(game.save.village.population, 'soul')}"
    state = "has an heir waiting" if run.is_dead else "is still alive"
    return f"⚠️ **{frame.digger(game)} {state}**, on {line}. A new run ends that line for good."


def _challenges(content: Content, keys: list[str]) -> str:
    table = content.challenges
    return words.lines(*(f"**{table[key].name}:** {table[key].blurb}" for key in keys))
