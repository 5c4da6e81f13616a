"""The screen that sets up a new run, and warns if starting it would abandon the present one.

A calling is the digger's class. A Harrow is a shareable code for a terrain seed plus challenges,
and `bits` is the bit mask of those challenges.
"""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.routes.line import Dare, StartRun
from bot.routes.navigation import DigSite, NewRun
from bot.screens.kit import forecast_words, frame, listing, words
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Screen
from bot.turns.turn import Turn
from game.content import Content
from game.core import Game
from game.lifecycle import callings, harrow
from game.systems.digger import looks
from game.systems.digger.death import line_is_at_stake


def calling_entries(content: Content) -> dict[str, tuple[str, str]]:
    entries = {key: (calling.name, calling.blurb) for key, calling in content.callings.items()}
    return entries | {callings.NONE: ("No calling", "No head start, and none to be had later.")}


def set_up_page(turn: Turn[object], plan: NewRun, note: str = "") -> Screen:
    """Show the choices in `plan`, with menus to change them. `note` goes under the terrain."""
    game, content, bits, terrain = turn.game, turn.game.content, plan.challenge_bits, plan.terrain
    entries, challenges = calling_entries(content), harrow.from_bits(content, bits)
    calling = plan.calling if plan.calling in entries else _default_calling(game)
    callings_menu = [
        Option(
            name, NewRun(key, bits, terrain), listing.fit_to_entry(blurb), selected=key == calling
        )
        for key, (name, blurb) in entries.items()
    ]
    challenges_menu = [
        Option(entry.name, key, listing.fit_to_entry(entry.blurb), selected=key in challenges)
        for key, entry in content.challenges.items()
    ]
    would_abandon = line_is_at_stake(game)
    removed_names = words.names(content, looks.removed_by_new_run(game))
    start = Button(
        "Abandon and start anew" if would_abandon else "Start the run",
        StartRun(calling, bits, terrain),
        ButtonStyle.danger if would_abandon else ButtonStyle.success,
    )
    if terrain is None:
        terrain_line = "**Terrain:** new. `/newrun harrow:` takes a friend's code."
    else:
        terrain_line = f"**Terrain:** Harrow `{harrow.encode(terrain, bits)}`."
        note = note or "A Harrow holds its challenges too, so changing them makes another race."
    terrains = {"Keep my terrain": game.save.seeds.terrain, "New terrain": None}
    switches = [Button(k, NewRun(calling, bits, to)) for k, to in terrains.items() if to != terrain]
    return frame.screen(
        turn,
        "A new run",
        _abandon_warning(game) if would_abandon else "",
        words.lines(
            "**Calling:** {}. {}".format(*entries[calling]),
            _describe_challenges(content, challenges) or "**Challenges:** none",
            terrain_line,
            note,
        ),
        words.lines(
            "*Your totals, top runs, looks and places on the boards are kept.*",
            f"*A new run takes off the {removed_names}.*" if removed_names else "",
        ),
        rows=[
            Menu("Calling", callings_menu),
            Checklist("Add challenges…", Dare(calling, terrain), challenges_menu),
            [start, *switches],
        ],
    )


def harrow_warning(content: Content, terrain: int | None, typed_bits: int, bits: int) -> str:
    """Warn if the player added challenges to a typed Harrow, which makes it a different race."""
    if terrain is None or typed_bits == bits:
        return ""
    added = words.names(content, harrow.from_bits(content, bits & ~typed_bits))
    typed = harrow.encode(terrain, typed_bits)
    return f"⚠️ With {added} added, this is another race than `{typed}`, on the same terrain."


def started_screen(turn: Turn[object], removed: Sequence[str], note: str = "") -> Screen:
    """Announce the new run. `removed` lists the ids of worn items that it took off."""
    game, souls = turn.game, words.count(turn.game.save.village.population, "soul")
    digger = words.with_calling(words.digger(game), words.name(game.content, game.run.calling))
    removed_names = words.names(game.content, removed)
    return frame.screen(
        turn,
        frame.heading(game),
        words.lines(
            f"**A new line begins with {digger}**, in a village of {souls}. The clock is running.",
            _describe_challenges(game.content, game.run.challenges),
            f"Friends can race this world with the Harrow `{harrow.code(game)}`.",
            note,
            f"Taken off, and back in the wardrobe: the {removed_names}." if removed else "",
        ),
        forecast_words.time_left(turn),
        rows=[[Button("To the mine", DigSite(), ButtonStyle.primary)], frame.GO_TO],
    )


def _default_calling(game: Game) -> str:
    if game.run.tutorial_clock_frozen:
        return next(iter(game.content.callings))
    return game.run.calling or callings.NONE


def _abandon_warning(game: Game) -> str:
    if game.save.refuge.is_sealed:
        return "⚠️ **The last choice is still to be made**, on the panel. A new run leaves it so."
    run, souls = game.run, words.count(game.save.village.population, "soul")
    state = "has an heir waiting" if run.is_dead else "is still alive"
    warning = f"⚠️ **{words.digger(game)} {state}**, on day {run.days_survived:,}, with {souls}."
    warning += " A new run ends that line for good."
    if in_refuge := game.save.refuge.souls:
        warning += f" The {words.count(in_refuge, 'soul')} in the refuge will count as saved."
    return warning


def _describe_challenges(content: Content, keys: list[str]) -> str:
    table = content.challenges
    return words.lines(*(f"**{table[key].name}:** {table[key].blurb}" for key in keys))
