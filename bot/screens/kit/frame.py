"""What every screen of a run shares: the news on top, the threat's colour, and the way home."""

from collections.abc import Callable, Container, Sequence

from discord import Embed

from bot.art import Picture
from bot.routes import Home, Route, places
from bot.routes.contests import SeasonBoard
from bot.routes.ending import CodexPage
from bot.routes.hold import HoldPage
from bot.routes.refuge import RefugePage
from bot.screens.kit import (
    accounts,
    bell_words,
    forecast_words,
    headlines,
    marks,
    returns,
    stakes,
    words,
)
from bot.screens.kit.screen import Attachment, Button, Checklist, Menu, Option, Row, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.idle.peril import is_in_peril
from game.idle.plight import Plight, plight
from game.units import ceil_div

HOME = Button("Panel", Home(), emoji="🏠")
LEDGER = Button("Ledger", places.Ledger(), emoji="📒")
NO_DMS = Button("No DMs", places.NoDms(), emoji="🔕")

PLACES = (
    Option("Mine", places.DigSite(), "Dig goals and the queue"),
    Option("Surface", places.GatherSite(), "Gather food, water, wood and rocks"),
    Option("Wall", places.WallSite(), "The Maw, the wall and standing orders"),
    Option("Workshop", places.Workshop(), "Craft picks and materials"),
    Option("Machines", places.Machines(), "Build, refill and switch"),
    Option("Stores", places.Stores(), "All that you hold"),
    Option("Ledger", places.Ledger(), "All that came and went while you were away"),
    Option("Village", places.VillageHall(), "Elders, tales and the scout"),
    Option("Omen", places.OmenPage(), "The Maw's moods, and their trials"),
    Option("Relics", places.Relics(), "The sealed rooms, and their pages"),
    Option("Calling", places.Calling(), "Your feat, skills and perks"),
    Option("Refuge", RefugePage(), "Save the village, and end the line"),
    Option("Lineage", places.Lineage(), "The story of your line, its legacies and heirs"),
    Option("Black Hollow", places.BlackHollow(), "Risk days for loot"),
    Option("Astrolabe", places.Ritual(), "The ritual"),
    Option("Journal", places.Journal(), "This digger's story, and notices"),
    Option("Codex", CodexPage(), "What your lines have found, and what is left"),
    Option("Hold", HoldPage(), "This server's siege"),
    Option("Boards", SeasonBoard(), "The season, races and records"),
    Option("Profile", places.ProfilePage(), "Totals, top runs and the wardrobe"),
    Option("Settings", places.Settings(), "DMs and privacy"),
    Option("New run", places.NewRun(), "Challenges and Harrow codes"),
    Option("Help", places.Help(), "How it all works"),
)
GO_TO = Menu("Go to…", PLACES)

_COLOURS = {
    Plight.CALM: 0x5C9E5A,
    Plight.BESIEGED: 0x9EA84B,
    Plight.UNEASY: 0xE0B13C,
    **dict.fromkeys((Plight.DANGER, Plight.NO_FOOD, Plight.NO_WATER), 0xE0762F),
    Plight.CRITICAL: 0xD0312D,
}
_FALLEN, _STILL = 0x4A3A5C, 0x6C8EAD

_LONGEST_DESCRIPTION, _BUTTONS_IN_A_ROW, _ROWS = 4096, 5, 5
_CUT = "\n*There was more than fits here.*"


def screen(
    turn: Turn[object],
    title: str,
    *blocks: str,
    rows: Sequence[Row] = (),
    picture: Picture | None = None,
    first: str = "",
    home: bool = True,
    private: bool = False,
) -> Screen:
    """The turn's news and returns, then the blocks. Only `first` comes before the returns.

    Each block is a paragraph, and an empty one is left out. A visit in peril takes the place of the
    warning DM, so it always tells how long is left. Ledger and Panel join the last row of buttons.
    """
    away, at_stake = returns.away(turn), _at_stake(turn, first, *blocks)
    paragraphs = fitted([returns.news(turn), first, away, *blocks, at_stake], (away, at_stake))
    ways = [HOME] if home else []
    if returns.is_absence(turn) and len(_with(rows, [LEDGER, *ways])) <= _ROWS:
        ways.insert(0, LEDGER)
    return page(turn, title, paragraphs, rows=_with(rows, ways), picture=picture, private=private)


def _at_stake(turn: Turn[object], *blocks: str) -> str:
    """What a visit must tell, less what the screen's own blocks do."""
    game = turn.game
    if not turn.is_visit:
        return ""
    left = forecast_words.left(turn) if game.is_ticking and is_in_peril(game) else ""
    of_line = stakes.of_line(game) if game.run.is_dead or returns.is_absence(turn) else ""
    lines = dict.fromkeys([*left.splitlines(), of_line, *stakes.dangers(turn)])
    return words.lines(*(line for line in lines if not any(line in text for text in blocks)))


def page(
    turn: Turn[object],
    title: str,
    *paragraphs: str,
    rows: Sequence[Row] = (),
    picture: Picture | None = None,
    private: bool = False,
) -> Screen:
    """For a screen that tells the news and the returns itself. A very first reply gains No DMs."""
    shown = Embed(title=title, description=fitted(paragraphs), colour=colour(turn.game))
    attachment = attach(shown, picture) if picture else None
    laid = _with(rows, [NO_DMS] if turn.news.first_run else [])
    if (extra := bell_words.buttons(turn)) and len(more := _with(laid, extra)) <= _ROWS:
        laid = more
    return Screen([shown], marks.marked(turn.game, laid), attachment, private)


def fitted(paragraphs: Sequence[str], spared: Container[str] = ()) -> str:
    """What an embed holds. The longest paragraph gives up its last lines, and says so.

    Those in `spared` are cut only when nothing else is left.
    """
    kept = [*filter(None, paragraphs)]
    while len(text := "\n\n".join(kept)) > _LONGEST_DESCRIPTION:
        longest = max(kept, key=lambda paragraph: (paragraph not in spared, len(paragraph)))
        rest = longest.removesuffix(_CUT)
        shorter = rest.rpartition("\n")[0] or rest.rpartition(" ")[0]
        kept[kept.index(longest)] = shorter and shorter + _CUT
        kept = [*filter(None, kept)]
    return text


def attach(shown: Embed, picture: Picture) -> Attachment:
    attachment = Attachment(picture.filename, picture.png, picture.alt)
    shown.set_image(url=attachment.url)
    return attachment


def colour(game: Game) -> int:
    if game.run.is_dead:
        return _FALLEN
    if not game.is_ticking:
        return _STILL
    return _COLOURS[plight(game)]


def heading(game: Game) -> str:
    """`Sigrun, third of the line · Day 41 · 187 m down`."""
    run = game.run
    return words.dotted(
        f"{words.digger(game)}, {words.ordinal(run.generation)} of the line",
        f"Day {run.days_survived:,}",
        f"{run.depth_reached} m down" if run.depth_reached else "",
    )


def outcome(turn: Turn[object], did: str, detail: str = "") -> str:
    """What an action did; what it gained, spent, wasted and lost; what it set off; the forecast.

    The figures come from the action's tally, so a caller words only the deed, and any `detail`.
    """
    game = turn.game
    return words.lines(
        words.sentences(f"**{did}**", detail),
        accounts.told(game.content, game.tally),
        words.sentences(*(headline.text for headline in headlines.of(game, game.tally))),
        forecast_words.moved(turn),
    )


def paged(page: int, items: int, size: int) -> tuple[int, int]:
    """The page brought into range, counted from zero, and the number of pages."""
    pages = max(1, ceil_div(items, size))
    return min(max(page, 0), pages - 1), pages


def pager(page: int, pages: int, route: Callable[[int], Route]) -> list[Button]:
    """Only the buttons that lead somewhere."""
    ways = (
        ("First", 0, page > 1),
        ("Previous", page - 1, page > 0),
        ("Next", page + 1, page < pages - 1),
        ("Last", pages - 1, page < pages - 2),
    )
    return [Button(label, route(target)) for label, target, leads_on in ways if leads_on]


def _with(rows: Sequence[Row], extras: list[Button]) -> list[Row]:
    """At the end of the last row of buttons if they fit there, or else in a row of their own."""
    laid = [row for row in rows if (row.options if isinstance(row, Menu | Checklist) else row)]
    for index, row in reversed([*enumerate(laid)]):
        if not isinstance(row, Menu | Checklist):
            if len(row) + len(extras) <= _BUTTONS_IN_A_ROW:
                return [*laid[:index], [*row, *extras], *laid[index + 1 :]]
            if len(laid) < _ROWS:
                break
    return [*laid, extras] if extras else laid
