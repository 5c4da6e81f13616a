"""Setting up a new run. The same screen asks, when a line would be given up for it."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.routes.new_run import Dare, StartRun
from bot.routes.places import DigSite, NewRun
from bot.screens.kit import forecast_words, frame, listing, words
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Screen
from bot.turns.turn import Turn
from game.content import Content
from game.core import Game
from game.lifecycle import callings, harrow
from game.systems.digger import looks
from game.systems.digger.death import line_is_at_stake

_ALIVE = "**{digger} is still alive**, on day {day:,}, with {souls}."
_HEIR_WAITS = "**{digger} has an heir waiting**, on day {day:,}, with {souls}."


def calling_entries(content: Content) -> dict[str, tuple[str, str]]:
    """Each name and blurb, by the id that a player types."""
    entries = {key: (calling.name, calling.blurb) for key, calling in content.callings.items()}
    return entries | {callings.NONE: ("No calling", "No head start, and none to be had later.")}


def set_up(turn: Turn[object], plan: NewRun, note: str = "") -> Screen:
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
    at_stake, shed = line_is_at_stake(game), _looks(content, looks.shed_by_new_run(game))
    start = Button(
        "Abandon and start anew" if at_stake else "Start the run",
        StartRun(calling, dared, terrain),
        ButtonStyle.danger if at_stake else ButtonStyle.success,
    )
    if terrain is None:
        ground = "**Terrain:** new. `/newrun harrow:` takes a friend's code."
    else:
        ground = f"**Terrain:** Harrow `{harrow.encode(terrain, dared)}`."
        note = note or "A Harrow holds its challenges too, so changing them makes another race."
    grounds = {"Keep my terrain": game.save.seeds.terrain, "New terrain": None}
    others = [Button(k, NewRun(calling, dared, to)) for k, to in grounds.items() if to != terrain]
    return frame.screen(
        turn,
        "A new run",
        _stakes(game) if at_stake else "",
        words.lines(
            "**Calling:** {}. {}".format(*entries[calling]),
            _challenges(content, challenges) or "**Challenges:** none",
            ground,
            note,
        ),
        words.lines(
            "*Your totals, top runs, looks and places on the boards are kept.*",
            f"*A new run takes off the {shed}.*" if shed else "",
        ),
        rows=[
            Menu("Calling", callings_menu),
            Checklist("Add challenges…", Dare(calling, terrain), challenges_menu),
            [start, *others],
        ],
    )


def harrow_changed(content: Content, terrain: int | None, shared: int, dared: int) -> str:
    """Said when challenges were added to those that a typed Harrow holds."""
    if terrain is None or shared == dared:
        return ""
    added = words.series(words.name(content, k) for k in harrow.from_bits(content, dared & ~shared))
    typed = harrow.encode(terrain, shared)
    return f"⚠️ With {added} added, this is another race than `{typed}`, on the same terrain."


def started(turn: Turn[object], shed: Sequence[str], note: str = "") -> Screen:
    game, souls = turn.game, words.count(turn.game.save.village.population, "soul")
    digger = words.titled(words.digger(game), words.name(game.content, game.run.calling))
    return frame.screen(
        turn,
        frame.heading(game),
        words.lines(
            f"**A new line begins with {digger}**, in a village of {souls}. The clock is running.",
            _challenges(game.content, game.run.challenges),
            f"Friends can race this world with the Harrow `{harrow.code(game)}`.",
            note,
            f"Taken off, and back in the wardrobe: the {_looks(game.content, shed)}."
            if shed
            else "",
        ),
        forecast_words.left(turn),
        rows=[[Button("To the mine", DigSite(), ButtonStyle.primary)], frame.GO_TO],
    )


def _usual_calling(game: Game) -> str:
    if game.run.tutorial_clock_frozen:
        return next(iter(game.content.callings))
    return game.run.calling or callings.NONE


def _stakes(game: Game) -> str:
    if game.save.refuge.is_sealed:
        return "⚠️ **The last choice is still to be made**, on the panel. A new run leaves it so."
    run = game.run
    souls = words.count(game.save.village.population, "soul")
    state = _HEIR_WAITS if run.is_dead else _ALIVE
    told = state.format(digger=words.digger(game), day=run.days_survived, souls=souls)
    below = game.save.refuge.souls
    saved = f"The {words.count(below, 'soul')} in the refuge will count as saved." if below else ""
    return words.sentences(f"⚠️ {told} A new run ends that line for good.", saved)


def _looks(content: Content, keys: Sequence[str]) -> str:
    return words.series(words.name(content, key) for key in keys)


def _challenges(content: Content, keys: list[str]) -> str:
    table = content.challenges
    return words.lines(*(f"**{table[key].name}:** {table[key].blurb}" for key in keys))
