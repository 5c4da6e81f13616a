"""The story of a line: who each digger was, what they left and how they ended."""

from discord import ButtonStyle

from bot import art
from bot.routes import places
from bot.routes.line import OpenGravestone
from bot.screens.kit import event_words, frame, line_words, words
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death, heirs
from bot.turns.turn import Turn
from game.core import Game
from game.lifecycle import lineage
from game.lifecycle.lineage import Generation
from game.state.run import Cause
from game.systems.digger import graves

_GRAVES_A_PAGE = 6
_MARKS = {Cause.RETIRED: "🌿", Cause.SEALED: "🚪"}
_AT_A_STONE = "🪦", "stone", "Open gravestone"
_AT_A_BENCH = "🌿", "bench", "Fetch the goods"


def own_line(turn: Turn[object], page: int | None = None, did: str = "") -> Screen:
    game = turn.game
    if game.run.is_dead:
        return _graveyard(turn, places.Lineage(page), did, buttons=death.ways_on(game))
    if not game.save.gravestones:
        return _graveyard(turn, places.Lineage(page), did, buttons=heirs.button(game))
    stone, others = game.save.gravestones[-1], len(game.save.gravestones) - 1
    is_retired = any(
        row.gen == stone.gen and row.cause is Cause.RETIRED for row in game.save.lineage
    )
    mark, place, label = _AT_A_BENCH if is_retired else _AT_A_STONE
    offer = words.sentences(
        f"{mark} A shift at the {words.ordinal(stone.gen)} digger's {place} brings back "
        f"{line_words.chiefly(game.content, graves.recoverable(game, stone))}.",
        "The rest is lost.",
        f"{words.count(others, 'older store')} can be opened after it." if others else "",
    )
    button = Button(label, OpenGravestone(), ButtonStyle.success)
    return _graveyard(turn, places.Lineage(page), did, offer, [button, *heirs.button(game)])


def others_line(turn: Turn[object], route: places.Lineage, name: str | None) -> Screen:
    """`name` is None where none may be shown."""
    whose = f"Played by {words.plain(name)}." if name else "Another player's line."
    return _graveyard(turn, route, whose, buttons=[Button("My line", places.Lineage())])


def _graveyard(
    turn: Turn[object],
    route: places.Lineage,
    before: str,
    after: str = "",
    buttons: list[Button] | None = None,
) -> Screen:
    game = turn.game
    count = lineage.count(game)
    page, pages = frame.paged(count if route.page is None else route.page, count, _GRAVES_A_PAGE)
    rows = lineage.generations(game, page * _GRAVES_A_PAGE, (page + 1) * _GRAVES_A_PAGE)
    return frame.screen(
        turn,
        words.dotted(
            f"The line of {words.plain(lineage.generations(game, 0, 1)[0].name)}",
            words.count(count, "generation"),
            words.count(game.run.days_survived, "day"),
            f"page {page + 1} of {pages}" if pages > 1 else "",
        ),
        before,
        *(_entry(game, row) for row in rows),
        _legacies(game),
        after,
        rows=[frame.pager(page, pages, lambda to: places.Lineage(to, route.player)), buttons or []],
        picture=art.graveyard(game, rows),
    )


def _entry(game: Game, row: Generation) -> str:
    content = game.content
    who = [
        words.titled(f"**{words.plain(row.name)}**", words.name(content, row.calling)),
        f"{words.ordinal(row.gen)} of the line",
        f"{words.plain(row.predecessor)}'s {words.plain(row.relation)}" if row.relation else "",
    ]
    character = line_words.character(content, row.traits)
    tally = words.dotted(
        words.count(row.days, "day"),
        f"+{row.depth} m" if row.gen > 1 else f"{row.depth} m",
        "no tally kept" if row.tiles is None else words.count(row.tiles, "tile"),
        words.count(row.rituals, "ritual") if row.rituals else "",
    )
    mark = "⛏️" if row.living else _MARKS.get(row.cause, "🪦")
    return words.lines(f"{mark} {', '.join(filter(None, who))}", tally, _end(game, row, character))


def _end(game: Game, row: Generation, character: str) -> str:
    if row.living:
        traits = " but ".join(line_words.trait(game.content, key) for key in row.traits)
        return words.sentences(traits and f"{traits}.", "Still digging.")
    fate = f"{words.capital(event_words.fate(row.cause or None))} on day {row.last_day:,}"
    left = row.legacy and line_words.legacy_name(game.content, row.legacy)
    is_kept = row.legacy in game.run.legacies
    return words.sentences(
        character and f"{character}.",
        f"{fate}, and left **{left}**." if left else f"{fate}.",
        "It has since been forgotten." if left and not is_kept else "",
    )


def _legacies(game: Game) -> str:
    kept = [f"- {line_words.legacy(game.content, left)}" for left in game.run.legacies]
    return words.lines("**The line keeps**", *kept) if kept else ""
