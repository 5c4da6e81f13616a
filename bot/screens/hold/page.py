"""The `/hold` page: the siege of the server's shared fortress, and what this player can do.

To stand a watch is to help once, by adding a `work` at one gate: a wall material or a class's feat.
"""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.routes.community import HoldPage, HoldRanks, StandWatch
from bot.routes.navigation import Help
from bot.screens.hold import report
from bot.screens.kit import event_words, frame, icons, listing, time_words, words
from bot.screens.kit.screen import Button, Menu, Option, Row, Screen
from bot.turns.holds import HoldView
from bot.turns.turn import Turn
from db.holds import NamedWatch
from game.content import Content
from game.hold import watches
from game.hold.watches import Watch, WatchBalance
from game.state.events import EventKind
from game.state.hold import GateSide, Wave
from game.units import ceil_div

_NAVIGATION = [
    Button("Refresh", HoldPage()),
    Button("Ranking", HoldRanks()),
    Button("How it works", Help("hold")),
    frame.HOME,
]


def hold_page(
    turn: Turn[object],
    hold: HoldView,
    latest_watches: Sequence[NamedWatch],
    balance: WatchBalance,
    season_watches: int,
    lead: str = "",
) -> Screen:
    """Show the siege below the text `lead`. The player has stood `season_watches` this season."""
    own_watches = _own_watches_text(turn, balance, season_watches)
    embed, picture = report.embed(hold, latest_watches, lead, own_watches)
    works = watches.works(turn.game)
    choices: list[Row] = [[*_buttons(hold, works)], _menu(hold, works)] if balance.held else []
    return Screen([embed], [*choices, _NAVIGATION], picture)


def watch_stood_text(turn: Turn[Watch], before: HoldView) -> str:
    """Describe the watch just stood, given the Hold as it was `before`."""
    content, (gate, work, hp) = before.content, turn.result
    wave, name = watches.wave_at(before.forecast, gate), report.work_name(content, work)
    if work in content.feats:
        action = f"**Your {name} is ready at the {gate} gate.**"
    else:
        action = f"**You raised {icons.beside(work, f'{hp:,} HP of {name}')} at the {gate} gate.**"
    looks = [event for event in turn.game.tally.events if event.kind is EventKind.LOOK_EARNED]
    return words.sentences(
        action,
        _effect_text(content, wave, work),
        *(event_words.describe(content, event) for event in looks),
    )


def _own_watches_text(turn: Turn[object], balance: WatchBalance, season_watches: int) -> str:
    rules, (held, next_in_ms) = turn.game.content.hold.watches, balance
    have = f"🛡️ You have **{words.count(held, 'watch', 'watches')}**"
    when = time_words.timestamp(turn.now + ceil_div(next_in_ms, 1000))
    return words.sentences(
        f"{have}, and gain one {when}." if next_in_ms else f"{have}, and can hold no more.",
        f"This season you have stood {season_watches:,}; the first {rules.full_share} score."
        if season_watches
        else "A watch costs your own run nothing.",
    )


def _buttons(hold: HoldView, works: list[str]) -> Iterator[Button]:
    """Yield a button for the player's best work at each gate, the most threatened gate first."""
    neediest = watches.neediest_gate(hold.hold, hold.forecast)
    for gate in sorted(GateSide, key=lambda gate: gate is not neediest):
        work = watches.best_work(hold.content, watches.wave_at(hold.forecast, gate), works)
        style = ButtonStyle.success if gate is neediest else ButtonStyle.secondary
        yield Button(_label(hold.content, gate, work), StandWatch(gate, work), style, icon=work)


def _menu(hold: HoldView, works: list[str]) -> Menu:
    """Return a menu of the player's best material of each kind, and their feat, for each gate."""
    content, by_kind = hold.content, dict[str | None, str]()
    for work in works:
        kind = content.materials[work].kind if work in content.materials else work
        by_kind.setdefault(kind, work)
    entries = [
        Option(
            _label(content, gate, work),
            StandWatch(gate, work),
            _effect_text(content, watches.wave_at(hold.forecast, gate), work),
            icon=work,
        )
        for gate in GateSide
        for work in by_kind.values()
    ]
    return Menu("Stand another watch…", entries[: listing.MAX_MENU_ENTRIES])


def _label(content: Content, gate: GateSide, work: str) -> str:
    return f"{words.capital(report.work_name(content, work))} at the {gate} gate"


def _effect_text(content: Content, wave: Wave | None, work: str) -> str:
    if wave is None:
        return "No wave is in sight there."
    against = content.omens[wave.omen].name if wave.omen else "the wave"
    return f"It stops {watches.stops(content, wave, work):,} HP of {against}."
