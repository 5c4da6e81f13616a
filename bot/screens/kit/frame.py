"""What every screen of a run shares: the news on top, the threat's colour, and the way home."""

from collections.abc import Callable, Sequence

from discord import Embed

from bot.art import Picture
from bot.routes import Home, Route, places
from bot.screens.kit import marks, returns, words
from bot.screens.kit.screen import Attachment, Button, Checklist, Menu, Option, Row, Screen
from bot.turns.alarms import is_in_peril, is_ticking
from bot.turns.turn import Turn
from game.core import Game
from game.idle.plight import Plight, plight
from game.state.run import Cause, name_or_number
from game.units import ceil_div

HOME = Button("Panel", Home(), emoji="🏠")
NO_DMS = Button("No DMs", places.NoDms(), emoji="🔕")

PLACES = (
    Option("Mine", places.DigSite(), "Dig goals and the queue"),
    Option("Surface", places.GatherSite(), "Gather food, water, wood and rocks"),
    Option("Wall", places.WallSite(), "The Maw, the wall and standing orders"),
    Option("Workshop", places.Workshop(), "Craft picks and materials"),
    Option("Machines", places.Machines(), "Build, refill and switch"),
    Option("Stores", places.Stores(), "All that you hold"),
    Option("Village", places.VillageHall(), "Elders, requests and the scout"),
    Option("Calling", places.Calling(), "Skills and perks"),
    Option("Lineage", places.Lineage(), "The graveyard"),
    Option("Black Hollow", places.BlackHollow(), "Risk days for loot"),
    Option("Astrolabe", places.Ritual(), "The ritual"),
    Option("Journal", places.Journal(), "This digger's story, and notices"),
    Option("Boards", places.Boards(), "Who has lasted longest"),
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

_DOOMS = {
    Cause.STARVATION_AWAY: "starves",
    Cause.DEHYDRATION_AWAY: "dies of thirst",
    Cause.STARVATION_DEHYDRATION_AWAY: "dies of hunger and thirst",
}
_LONGEST_DESCRIPTION, _BUTTONS_IN_A_ROW, _ROWS = 4096, 5, 5
_A_TRIFLE = 60
"""Game seconds of forecast whose loss is not worth a line."""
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

    The Panel button, and on a player's very first reply No DMs, join the last row of buttons.
    """
    shown = embed(turn, title, *blocks, first=first)
    extras = [HOME] * home + [NO_DMS] * turn.news.first_run
    attachment = attach(shown, picture) if picture else None
    return Screen([shown], marks.marked(turn.game, _with(rows, extras)), attachment, private)


def embed(turn: Turn[object], title: str, *blocks: str, first: str = "") -> Embed:
    """Each block is a paragraph, and an empty one is left out.

    A visit in peril takes the place of the warning DM, so it always tells how long is left.
    """
    game, paragraphs = turn.game, [returns.news(turn), first, returns.away(turn), *blocks]
    if turn.is_visit and is_ticking(game) and is_in_peril(game):
        left = forecast(turn)
        paragraphs += [] if any(left in text for text in paragraphs) else [left]
    return Embed(title=title, description=fitted(paragraphs), colour=colour(game))


def fitted(paragraphs: Sequence[str]) -> str:
    """What an embed holds. The longest paragraph gives up its last lines, and says so."""
    kept = [*filter(None, paragraphs)]
    while len(text := "\n\n".join(kept)) > _LONGEST_DESCRIPTION:
        longest = max(kept, key=len)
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
    if game.save.clock.is_paused or game.run.tutorial_clock_frozen:
        return _STILL
    return _COLOURS[plight(game)]


def digger(game: Game) -> str:
    return name_or_number(words.plain(game.run.villager_name), game.run.generation)


def heading(game: Game) -> str:
    """`Sigrun, third of the line · Day 41 · 187 m down`."""
    run = game.run
    return words.dotted(
        f"{digger(game)}, {words.ordinal(run.generation)} of the line",
        f"Day {run.days_survived:,}",
        f"{run.depth_reached} m down" if run.depth_reached else "",
    )


def outcome(turn: Turn[object], did: str, detail: str = "", *, goods: bool = True) -> str:
    """What an action did, what it gained and cost, what it set off and how it moved the forecast.

    A `detail` stands in for the gains and the cost. Pass `goods=False` if `did` names them.
    """
    content, tally = turn.game.content, turn.game.tally
    spent = words.goods(content, tally.resources_spent, "−")
    return words.lines(
        f"**{did}**",
        detail or (words.dotted(returns.gains(content, tally), spent) if goods else ""),
        returns.finds(content, tally),
        returns.happenings(content, tally),
        moved(turn),
    )


def moved(turn: Turn[object]) -> str:
    """What the action did to the time left. Empty if it did nothing to it."""
    game, before = turn.game, turn.forecast_before
    now = game.save.forecast
    if before.death_at == now.death_at or game.run.is_dead:
        return ""
    if now.death_at is None:
        bought = words.span(turn, now.horizon - (before.death_at or 0))
        return f"That bought more than **{bought}**."
    if before.death_at is None:
        return "That brought the end into sight." if now.death_at <= before.horizon else ""
    change = words.span(turn, abs(now.death_at - before.death_at))
    if now.death_at > before.death_at:
        return f"That bought **{change}**."
    if before.death_at - now.death_at < _A_TRIFLE:
        return ""
    return f"That brought the end **{change}** closer.{_meant_for_the_wall(game)}"


def _meant_for_the_wall(game: Game) -> str:
    """Why a building or a trade can shorten the forecast."""
    orders, tally = game.save.standing_orders, game.tally
    if not orders.unlocked or tally.walls_raised or game.save.forecast.cause != Cause.MAW_BREACH:
        return ""
    spent = words.series(
        words.name(game.content, key) for key in tally.resources_spent if key in orders.materials
    )
    return spent and f" The villagers would have put that {spent} in the wall."


def forecast(turn: Turn[object]) -> str:
    """How long the digger has, or why the clock is not running."""
    game, ahead = turn.game, turn.game.save.forecast
    if game.run.is_dead:
        return f"{digger(game)} has fallen, and the clock stands still."
    if game.run.tutorial_clock_frozen:
        return "The clock is stopped until you choose a calling. Nothing can hurt you yet."
    stopped = game.save.clock.is_paused
    if ahead.death_at is None:
        fate = f"lasts **more than {words.until(turn, ahead.horizon)}**"
    else:
        doom = _DOOMS.get(ahead.cause or Cause.NONE, "falls to the Maw")
        date = "" if stopped else f" ({words.stamp(turn.unix(ahead.death_at), 'f')})"
        fate = f"{doom} **{words.when(turn, ahead.death_at)}**{date}"
    return f"{'Once the clock runs again' if stopped else 'Left alone'}, {digger(game)} {fate}."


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
