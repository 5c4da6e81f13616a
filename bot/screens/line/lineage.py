"""The graveyard: each generation's own share of the run."""

from discord import ButtonStyle

from bot import art
from bot.routes import places
from bot.routes.line import OpenGravestone
from bot.screens.kit import frame, words
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death
from bot.turns.turn import Turn
from game.core import Game
from game.lifecycle import lineage
from game.lifecycle.lineage import Generation
from game.systems.digger import graves

_GRAVES_A_PAGE = 6


def own_line(turn: Turn[object], page: int | None = None, did: str = "") -> Screen:
    game = turn.game
    if game.run.is_dead:
        return _graveyard(turn, places.Lineage(page), did, buttons=death.ways_on(game))
    if not game.save.gravestones:
        return _graveyard(turn, places.Lineage(page), did)
    stone, others = game.save.gravestones[-1], len(game.save.gravestones) - 1
    offer = words.sentences(
        f"🪦 A shift at the {words.ordinal(stone.gen)} digger's gravestone brings back "
        f"{words.goods(game.content, graves.recoverable(game, stone))}. The rest is lost.",
        f"{words.count(others, 'older stone')} can be opened after it." if others else "",
    )
    button = Button("Open gravestone", OpenGravestone(), ButtonStyle.success)
    return _graveyard(turn, places.Lineage(page), did, offer, [button])


def others_line(turn: Turn[object], route: places.Lineage, name: str | None) -> Screen:
    """`name` is None where none may be shown."""
    whose = f"The line of {words.plain(name)}." if name else "Another player's line."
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
            "The graveyard",
            words.count(count, "generation"),
            words.count(game.run.days_survived, "day"),
            f"page {page + 1} of {pages}" if pages > 1 else "",
        ),
        before,
        words.lines(*(_entry(game, row) for row in rows)),
        "Nobody lies here yet." if count == 1 and not game.run.is_dead else "",
        after,
        rows=[frame.pager(page, pages, lambda to: places.Lineage(to, route.player)), buttons or []],
        picture=art.graveyard(game, rows),
    )


def _entry(game: Game, row: Generation) -> str:
    who = [
        f"**{words.plain(row.name)}**",
        f"{words.ordinal(row.gen)} of the line",
        words.name(game.content, row.calling),
        f"the last one's {words.plain(row.relation)}" if row.relation else "",
    ]
    tally = words.dotted(
        words.count(row.days, "day"),
        f"+{row.depth} m" if row.gen > 1 else f"{row.depth} m",
        "no tally kept" if row.tiles is None else words.count(row.tiles, "tile"),
        words.count(row.rituals, "ritual") if row.rituals else "",
        words.fate(row.cause) if row.living or row.cause else "fallen",
    )
    return f"{'⛏️' if row.living else '🪦'} {', '.join(filter(None, who))}\n{tally}"
