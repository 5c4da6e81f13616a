"""The codex: a checklist, in chapters, of what a player has found in all their runs.

It counts what is still missing and hints where to look, but never names it.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from bot.routes.encounters import ReadPage
from bot.routes.player import CodexPage, Reread
from bot.screens.kit import frame, icons, unlock_words, words
from bot.screens.kit.screen import Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.grid import STRATUM_ROWS
from game.lookup import Named
from game.state.profile import Codex
from game.systems import unlocks
from game.systems.digger import records
from game.systems.mine import rooms


@dataclass(frozen=True, slots=True)
class Chapter:
    found: list[str]  # A label for each entry that the player has found.
    total: int
    hint: str  # Where to look for the rest.
    to_read: tuple[Option, ...] = ()  # Menu entries that open a text again.


def _chapter(game: Game, table: str, found: Collection[str], hint: str) -> Chapter:
    entries: Mapping[str, Named] = getattr(game.content, table)
    names = [entry.name for key, entry in entries.items() if key in found]
    former = [*_former_names(game, table, found).values()]
    return Chapter([*names, *former], len(entries) + len(former), hint)


def _former_names(game: Game, table: str, found: Collection[str]) -> dict[str, str]:
    """Return the names, by id, of what the player found before it was removed from the game."""
    return {
        key: old.name for key, old in game.content.retired.get(table, {}).items() if key in found
    }


def _discoveries(game: Game, found: Codex) -> Chapter:
    missing = game.content.discoveries.keys() - set(found.discoveries)
    strata = enumerate(game.content.strata.values())
    depths = [f"{n * STRATUM_ROWS} m" for n, stratum in strata if missing & stratum.pockets.keys()]
    hint = f"More lie in the strata that begin at {words.series(depths)}."
    return _chapter(game, "discoveries", found.discoveries, hint)


def _buildings(game: Game, found: Codex) -> Chapter:
    hint = "Depth opens most of them. Each calling has a landmark of its own."
    return _chapter(game, "buildings", found.buildings, hint)


def _peak_stocks(game: Game, found: Codex) -> Chapter:
    """List each material's largest stock so far. The total counts only obtainable materials."""
    content = game.content
    obtainable = {*found.peaks, *content.recipes}
    for stratum in content.strata.values():
        obtainable.update(stratum.mix, stratum.veins, stratum.ritual_veins)
    obtainable.update(key for building in content.buildings.values() for key in building.makes)
    keys = [key for key in content.materials if key in obtainable]
    keys += _former_names(game, "materials", found.peaks)
    peaks = [icons.goods(content, {key: found.peaks[key]}) for key in keys if found.peaks.get(key)]
    return Chapter(peaks, len(keys), "The rest are still to be dug or made.")


def _omens(game: Game, found: Codex) -> Chapter:
    return _chapter(game, "omens", found.omens, "Each terrain has its own run of them.")


def _relics(game: Game, _: Codex) -> Chapter:
    """List the relics (lasting items from sealed rooms) seen, and how to unlock more."""
    content, unlocked = game.content, rooms.unlocked_relics(game)
    requirements = [
        f"- {words.capital(unlock_words.describe(content, need, unlocks.progress(game, need)))}"
        for key, relic in content.relics.items()
        if key not in unlocked and (need := relic.unlocked_by)
    ]
    hint = words.lines(
        "Sealed rooms favour those that you have not met.",
        "Each of these deeds adds one to them:" if requirements else "",
        *requirements,
    )
    return _chapter(game, "relics", game.profile.relics_found, hint)


def _story_pages(game: Game, _: Codex) -> Chapter:
    table = game.content.rooms
    read = {key: room.title for key, room in table.items() if key in game.profile.pages_found}
    options = tuple(Option(title, ReadPage(key)) for key, title in read.items())
    return Chapter([*read.values()], len(table), "One lies in each sealed room.", options)


def _tales(game: Game, _: Codex) -> Chapter:
    hint = "Some come only of an earlier answer, and some only to a line that lasts."
    return _chapter(game, "tales", game.profile.tales_met, hint)


def _endings(game: Game, found: Codex) -> Chapter:
    table = game.content.endings
    hints = [f"- {entry.hint}" for key, entry in table.items() if key not in found.endings]
    options = tuple(Option(table[key].name, Reread(key)) for key in found.endings)
    return Chapter([option.label for option in options], len(table), words.lines(*hints), options)


# By id: each chapter's subtitle, and the function that builds it from what has been found.
CHAPTERS: dict[str, tuple[str, Callable[[Game, Codex], Chapter]]] = {
    "discoveries": ("Dug out of the ground", _discoveries),
    "buildings": ("Put up at least once", _buildings),
    "peaks": ("The most ever held of each material", _peak_stocks),
    "omens": ("Lived through", _omens),
    "relics": ("Seen in a sealed room, kept or not", _relics),
    "pages": ("Of the Maw's story", _story_pages),
    "tales": ("Answered", _tales),
    "endings": ("Reached", _endings),
}


def page(turn: Turn[object], key: str = "") -> Screen:
    found = records.current_codex(turn.game)
    options = [
        Option(name.title(), CodexPage(name), subtitle, selected=name == key)
        for name, (subtitle, _) in CHAPTERS.items()
    ]
    if key not in CHAPTERS:
        return _contents_page(turn, found, Menu("Open a chapter…", options))
    subtitle, build = CHAPTERS[key]
    chapter = build(turn.game, found)
    missing = chapter.total - len(chapter.found)
    still_to_find = words.lines(f"**{missing} to find.**", chapter.hint)
    return frame.screen(
        turn,
        f"The codex · {key.title()} · {len(chapter.found)} of {chapter.total}",
        words.lines(f"*{subtitle}.*", words.dotted(*chapter.found) or "None yet."),
        still_to_find if missing else "**That is all of them.**",
        rows=[
            Menu("Read again…", chapter.to_read),
            Menu("Open a chapter…", [Option("Contents", CodexPage()), *options]),
        ],
    )


def reread_ending(turn: Turn[object], key: str) -> Screen:
    if key not in turn.game.profile.codex.endings:
        return page(turn, "endings")
    ending = turn.game.content.endings[key]
    back = Menu("Open a chapter…", [Option(name.title(), CodexPage(name)) for name in CHAPTERS])
    return frame.screen(turn, ending.name, ending.text, rows=[back])


def _contents_page(turn: Turn[object], found: Codex, menu: Menu) -> Screen:
    game, lines, found_in_all, total = turn.game, [], 0, 0
    for name, (_, build) in CHAPTERS.items():
        chapter = build(game, found)
        have, size = len(chapter.found), chapter.total
        lines.append(f"{words.bar(have, size)} **{name.title()}** {have} of {size}")
        found_in_all, total = found_in_all + have, total + size
    heirloom = words.name(game.content, game.profile.heirloom)
    return frame.screen(
        turn,
        f"The codex · {100 * found_in_all // total}%",
        "*All that your lines have found. It is kept from one to the next.*",
        words.lines(*lines),
        f"Passed on, and waiting in a first sealed room: **{heirloom}**." if heirloom else "",
        rows=[menu, frame.GO_TO],
    )
