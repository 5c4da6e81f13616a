"""The panel: what happened, how long the digger has, and what to do now."""

from discord import ButtonStyle

from bot import art
from bot.routes import places
from bot.routes.line import Pause, Resume
from bot.screens.home.agenda import REFRESH, agenda
from bot.screens.kit import advice, forecast_words, frame, matters, returns, stakes, timers
from bot.screens.kit.matters import Matter, Part, Rank
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death
from bot.turns.turn import Turn
from game.idle.peril import is_in_peril

PASSED = "**That choice has passed.** This is how things stand now."

_PAUSED = Matter(
    Rank.ALWAYS,
    "⏸️ **Paused.** Nothing is earned and nothing is lost until you resume.",
    [Button("Resume", Resume(), ButtonStyle.success)],
    Part.ANSWER,
)
_IN_THE_HOLLOW = Matter(
    Rank.ALWAYS,
    "🕯️ **Away in Black Hollow.** The clock and all work wait until the trip is over.",
    [Button("Back to the Hollow", places.BlackHollow(), ButtonStyle.primary)],
    Part.ANSWER,
)


def panel(turn: Turn[object], did: str = "", *, pictured: bool = True) -> Screen:
    """In whichever form the run calls for. `did` is the result of the action that led here."""
    game = turn.game
    if game.run.is_dead:
        return death.death_screen(turn, did)
    title = frame.heading(game)
    every = [
        Matter(Rank.ALWAYS, returns.news(turn), part=Part.NOTICE),
        *returns.since(turn),
        Matter(Rank.ALWAYS, did, part=Part.ANSWER),
        Matter(Rank.ALWAYS, forecast_words.left(turn), part=Part.OUTLOOK),
        *(Matter(Rank.GRAVE, text, part=Part.OUTLOOK) for text in stakes.dangers(turn)),
        *_present(turn),
    ]
    shown = matters.chosen(every, matters.MOST_CHARACTERS - matters.visible(title))
    in_order = sorted(shown, key=lambda matter: matter.part is Part.OUTLOOK)
    offered = [button for matter in in_order for button in matter.buttons]
    everyday = [button for button in _everyday(turn) if button not in offered]
    return frame.page(
        turn,
        title,
        *matters.written(shown),
        rows=[offered[: matters.MOST_BUTTONS], everyday, frame.GO_TO],
        picture=art.cross_section(game) if pictured else None,
    )


def _present(turn: Turn[object]) -> list[Matter]:
    game, beat = turn.game, advice.beat(turn.game)
    work = Matter(Rank.GRAVE, timers.work_in_brief(turn), part=Part.OUTLOOK)
    if game.run.tutorial_clock_frozen and not game.save.clock.is_paused:
        return [work, Matter(Rank.ALWAYS, beat.text, beat.buttons)]
    is_walled = all(front.layers for front in game.save.maw.fronts)
    rank = Rank.NOTABLE if is_walled and not is_in_peril(game) else Rank.GRAVE
    siege = Matter(rank, timers.siege_in_brief(turn), part=Part.OUTLOOK)
    if game.save.clock.is_paused:
        return [_IN_THE_HOLLOW if game.is_world_input_blocked else _PAUSED, siege, work]
    return [siege, work, *agenda(turn)]


def _everyday(turn: Turn[object]) -> list[Button]:
    game = turn.game
    ledger = [frame.LEDGER] if returns.is_absence(turn) else []
    if game.save.clock.is_paused:
        return ledger
    if game.run.tutorial_clock_frozen:
        return [REFRESH, *ledger]
    return [REFRESH, Button("Pause", Pause()), frame.LEDGER]
