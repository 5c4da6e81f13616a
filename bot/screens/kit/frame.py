"""The layout that every screen of a run shares: news on top, a colour, and navigation.

A `Turn` is the run as one command left it. "The panel" is the /status screen, and "the ledger" is
the screen with the full summary of an absence.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace

from discord import ButtonStyle, Colour, Embed

from bot.art import Picture
from bot.routes import Home, Quoted, Route, navigation
from bot.routes.community import HoldPage, SeasonBoard
from bot.routes.line import RefugePage
from bot.routes.player import CodexPage
from bot.screens.kit import away_summary, bell_words, forecast_words, headlines, icons, words
from bot.screens.kit.screen import Attachment, Button, Checklist, Menu, Option, Row, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.idle import try_move
from game.idle.status import RunStatus, is_in_peril, run_status
from game.systems import unlocks
from game.systems.stores.accounting import totals_of
from game.units import ceil_div

HOME = Button("Panel", Home(), emoji="🏠")
LEDGER = Button("Ledger", navigation.Ledger(), emoji="📒")
NO_DMS = Button("No DMs", navigation.NoDms(), emoji="🔕")

_DESTINATIONS = (
    Option("Mine", navigation.DigSite(), "Dig goals and the queue"),
    Option("Surface", navigation.GatherSite(), "Gather food, water, wood and rocks"),
    Option("Wall", navigation.WallSite(), "The Maw, the wall and standing orders"),
    Option("Workshop", navigation.Workshop(), "Craft picks and materials"),
    Option("Machines", navigation.Machines(), "Build, refill and switch"),
    Option("Stores", navigation.Stores(), "All that you hold"),
    Option("Ledger", navigation.Ledger(), "All that came and went, while away or in Work"),
    Option("Village", navigation.VillageHall(), "The elders and their tales"),
    Option("Omen", navigation.OmenPage(), "The Maw's moods, and your answers"),
    Option("Relics", navigation.Relics(), "The sealed rooms, and their pages"),
    Option("Calling", navigation.Calling(), "Your feat, skills and perks"),
    Option("Refuge", RefugePage(), "Save the village, and end the line"),
    Option("Lineage", navigation.Lineage(), "The story of your line, its legacies and heirs"),
    Option("Black Hollow", navigation.BlackHollow(), "Risk days for loot"),
    Option("Astrolabe", navigation.Ritual(), "The ritual"),
    Option("Journal", navigation.Journal(), "This digger's story, and notices"),
    Option("Codex", CodexPage(), "What your lines have found, and what is left"),
    Option("Hold", HoldPage(), "This server's siege"),
    Option("Boards", SeasonBoard(), "The season, races and records"),
    Option("Profile", navigation.ProfilePage(), "Totals, top runs and the wardrobe"),
    Option("Settings", navigation.Settings(), "DMs and privacy"),
    Option("New run", navigation.NewRun(), "Challenges and Harrow codes"),
    Option("Help", navigation.Help(), "How it all works"),
)
GO_TO = Menu("Go to…", _DESTINATIONS)

_COLOURS = {
    RunStatus.CALM: 0x5C9E5A,
    RunStatus.BESIEGED: 0x9EA84B,
    RunStatus.UNEASY: 0xE0B13C,
    **dict.fromkeys((RunStatus.DANGER, RunStatus.NO_FOOD, RunStatus.NO_WATER), 0xE0762F),
    RunStatus.CRITICAL: 0xD0312D,
}
_DEAD_COLOUR, _STOPPED_COLOUR = 0x4A3A5C, 0x6C8EAD

_MAX_DESCRIPTION_CHARACTERS, _MAX_ROW_BUTTONS, _MAX_ROWS = 4096, 5, 5  # Discord's limits.
_CUT_NOTE = "\n*There was more than fits here.*"
_HIGHLIGHT_STYLES = (ButtonStyle.primary, ButtonStyle.success)


def screen(
    turn: Turn[object],
    title: str,
    *paragraphs: str,
    rows: Sequence[Row] = (),
    picture: Picture | None = None,
    lead: str = "",
    home: bool = True,
    private: bool = False,
) -> Screen:
    """Build a screen from the news, `lead`, the away summary, `paragraphs` and any warnings.

    Empty paragraphs are left out. `home` adds the Panel button. After an absence, the Ledger
    button is added if it fits. A `private` screen is seen only by its player.
    """
    away = away_summary.summary_text(turn)
    warnings = _missing_warnings(turn, lead, *paragraphs)
    every_paragraph = [away_summary.news_text(turn), lead, away, *paragraphs, warnings]
    text = fit_to_embed(every_paragraph, protected=(away, warnings))
    extras = [HOME] if home else []
    if away_summary.is_absence(turn) and len(_add_buttons(rows, [LEDGER, *extras])) <= _MAX_ROWS:
        extras.insert(0, LEDGER)
    return bare_screen(
        turn, title, text, rows=_add_buttons(rows, extras), picture=picture, private=private
    )


def _missing_warnings(turn: Turn[object], *paragraphs: str) -> str:
    """Return the warnings that a player must see and that `paragraphs` do not already hold."""
    game = turn.game
    if not turn.is_own_turn:  # A read-only view, perhaps of another player's run.
        return ""
    # A player who visits near death gets no warning DM, so the screen must say how long is left.
    time_left = forecast_words.time_left(turn) if game.is_ticking and is_in_peril(game) else ""
    shows_line_end = game.run.is_dead or away_summary.is_absence(turn)
    line_end = forecast_words.line_end_warning(game) if shows_line_end else ""
    lines = dict.fromkeys([*time_left.splitlines(), line_end, *forecast_words.danger_lines(turn)])
    return words.lines(*(line for line in lines if not any(line in text for text in paragraphs)))


def bare_screen(
    turn: Turn[object],
    title: str,
    *paragraphs: str,
    rows: Sequence[Row] = (),
    picture: Picture | None = None,
    private: bool = False,
) -> Screen:
    """Build a screen with no added text. It may gain the `NO_DMS` button and the bell's buttons."""
    embed = new_embed(title, colour(turn.game), *paragraphs)
    attachment = attach_picture(embed, picture) if picture else None
    rows = [_go_to(turn.game) if row is GO_TO else row for row in rows]
    rows = _add_buttons(rows, [NO_DMS] if turn.news.first_run else [])
    if bell_buttons := bell_words.buttons(turn):
        with_bell = _add_buttons(rows, bell_buttons)
        rows = with_bell if len(with_bell) <= _MAX_ROWS else rows
    return Screen([embed], stamp_terms(turn.game, rows), attachment, private)


def _go_to(game: Game) -> Menu:
    """Return `GO_TO`, without the ritual's page while its building is of no use."""
    if all(unlocks.is_of_use(game, need.of) for need in game.rules.ritual.needs):
        return GO_TO
    return replace(GO_TO, options=[o for o in _DESTINATIONS if o.value != navigation.Ritual()])


def new_embed(title: str, side_colour: int | Colour, *paragraphs: str) -> Embed:
    return Embed(title=title, description=fit_to_embed(paragraphs), colour=side_colour)


def fit_to_embed(paragraphs: Sequence[str], protected: Container[str] = ()) -> str:
    """Join paragraphs to fit an embed, by cutting lines off the end of the longest.

    A paragraph in `protected` is cut only when no other is left.
    """
    kept = [*filter(None, paragraphs)]
    while len(text := "\n\n".join(kept)) > _MAX_DESCRIPTION_CHARACTERS:
        longest = max(kept, key=lambda paragraph: (paragraph not in protected, len(paragraph)))
        rest = longest.removesuffix(_CUT_NOTE)
        shorter = rest.rpartition("\n")[0] or rest.rpartition(" ")[0]
        kept[kept.index(longest)] = shorter and shorter + _CUT_NOTE
        kept = [*filter(None, kept)]
    return text


def attach_picture(embed: Embed, picture: Picture) -> Attachment:
    attachment = Attachment(picture.filename, picture.png, picture.alt)
    embed.set_image(url=attachment.url)
    return attachment


def colour(game: Game) -> int:
    if game.run.is_dead:
        return _DEAD_COLOUR
    if not game.is_ticking:
        return _STOPPED_COLOUR
    return _COLOURS[run_status(game)]


def heading(game: Game) -> str:
    """Return a title: `Sigrun, third of the line · Day 41 · 187 m down`."""
    run = game.run
    return words.dotted(
        f"{words.digger(game)}, {words.ordinal(run.generation)} of the line",
        f"Day {run.days_survived:,}",
        f"{run.depth_reached} m down" if run.depth_reached else "",
    )


def result_text(turn: Turn[object], done: str, detail: str = "") -> str:
    """Describe an action's result, given a sentence that says what was done.

    The goods gained and spent, the events and the change in the forecast are added from the turn.
    """
    game = turn.game
    return words.lines(
        words.sentences(f"**{done}**", detail),
        tally_line(game),
        words.sentences(*(headline.text for headline in headlines.from_summary(game, game.tally))),
        forecast_words.change_line(turn),
    )


def tally_line(game: Game) -> str:
    """List what an action gained and lost: `+55 water · −3 stone · 20 water wasted`."""
    content, totals = game.content, totals_of(game.tally)
    wasted, lost = words.goods(content, totals.wasted), words.goods(content, totals.lost)
    return words.dotted(
        icons.goods(content, words.by_worth(content, totals.gained), "+"),
        words.goods(content, words.by_worth(content, totals.spent), "−"),
        f"{wasted} wasted for want of room" if wasted else "",
        f"{lost} lost" if lost else "",
    )


def clamp_page(page: int, item_count: int, page_size: int) -> tuple[int, int]:
    """Return the nearest page number that exists (from zero), and the number of pages."""
    page_count = max(1, ceil_div(item_count, page_size))
    return min(max(page, 0), page_count - 1), page_count


def page_buttons(page: int, page_count: int, route: Callable[[int], Route]) -> list[Button]:
    """Return those of First, Previous, Next and Last that are useful. `route` opens a page."""
    targets = (
        ("First", 0, page > 1),
        ("Previous", page - 1, page > 0),
        ("Next", page + 1, page < page_count - 1),
        ("Last", page_count - 1, page < page_count - 2),
    )
    return [Button(label, route(target)) for label, target, is_useful in targets if is_useful]


def _add_buttons(rows: Sequence[Row], extras: list[Button]) -> list[Row]:
    """Return the rows with `extras` added to the last row of buttons, or else as a new row.

    With no row to spare, earlier rows are tried too, and there may still be a row too many.
    Empty rows and empty menus are dropped.
    """
    kept = [row for row in rows if (row.options if isinstance(row, Menu | Checklist) else row)]
    for index, row in reversed([*enumerate(kept)]):
        if not isinstance(row, Menu | Checklist):
            if len(row) + len(extras) <= _MAX_ROW_BUTTONS:
                return [*kept[:index], [*row, *extras], *kept[index + 1 :]]
            if len(kept) < _MAX_ROWS:
                break
    return [*kept, extras] if extras else kept


def stamp_terms(game: Game, rows: Iterable[Row]) -> list[Row]:
    """Stamp each route that spends or ends something (`Quoted`) with a hash of its present terms.

    A press then acts only if the price is still the one shown. A button that is meant to put off
    the death, but would only bring it closer, also loses its highlight.
    """
    return [_stamp_row(game, row) for row in rows]


def _stamp_row(game: Game, row: Row) -> Row:
    if isinstance(row, Checklist):
        return row
    if isinstance(row, Menu):
        return Menu(row.placeholder, [_stamp_option(game, option) for option in row.options])
    return [_stamp_button(game, button) for button in row]


def _stamp_button(game: Game, button: Button) -> Button:
    if not isinstance(button.route, Quoted):
        return button
    is_highlighted = button.style in _HIGHLIGHT_STYLES and not button.disabled
    move = button.route.life_extending_move() if is_highlighted else None
    loses_time = move and try_move.only_loses_time(game, move)
    style = ButtonStyle.secondary if loses_time else button.style
    return replace(button, route=button.route.with_terms_hash(game), style=style)


def _stamp_option(game: Game, option: Option) -> Option:
    if not isinstance(option.value, Quoted):
        return option
    return replace(option, value=option.value.with_terms_hash(game))
