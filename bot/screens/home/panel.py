"""The panel: what happened, how long the digger has, and what to do now."""

from discord import ButtonStyle

from bot import art
from bot.routes import Home, places
from bot.routes.line import Pause, Resume
from bot.routes.work import KeepDigging, MakeMove
from bot.screens.kit import advice, frame, returns, timers, words
from bot.screens.kit.advice import Advice
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death
from bot.turns.turn import Turn
from game.core import Game
from game.idle.moves import Verb
from game.systems import unlocks
from game.systems.digger import gathering, hands, skills
from game.systems.people import council, scout
from game.units import DAY

PASSED = "**That choice has passed.** This is how things stand now."

_REFRESH = Button("Refresh", Home(), emoji="🔄")
_PAUSED = Advice(
    "⏸️ **Paused.** Nothing is earned and nothing is lost until you resume.",
    [Button("Resume", Resume(), ButtonStyle.success)],
)
_IN_THE_HOLLOW = Advice(
    "🕯️ **Away in Black Hollow.** The clock and all work wait until the trip is over.",
    [Button("Back to the Hollow", places.BlackHollow(), ButtonStyle.primary)],
)


def panel(
    turn: Turn[object], did: str = "", *, pictured: bool = True, brief: bool = False
) -> Screen:
    """In whichever form the run calls for. `did` is the result of the action that led here.

    A `brief` one makes room for a long result: whatever can wait is left for the next.
    """
    game = turn.game
    if game.run.is_dead:
        return death.death_screen(turn, did)
    if game.save.clock.is_paused:
        state = _IN_THE_HOLLOW if game.is_world_input_blocked else _PAUSED
        blocks = [state.text, frame.forecast(turn), timers.timers(turn)]
        rows = [state.buttons]
    elif game.run.tutorial_clock_frozen:
        beat = advice.beat(game)
        blocks = [beat.text, words.lines(frame.forecast(turn), timers.timers(turn))]
        rows = [beat.buttons, [_REFRESH]]
    else:
        beat, ideas = advice.beat(game), advice.suggestions(turn)
        affairs = Advice() if brief else _affairs(turn)
        outlook = words.lines(
            frame.forecast(turn), timers.timers(turn), timers.perils(game), timers.conditions(game)
        )
        blocks = [outlook, beat.text, ideas.text, affairs.text]
        rows = [beat.buttons, ideas.buttons + affairs.buttons, _everyday(game, ideas)]
    return frame.screen(
        turn,
        frame.heading(game),
        did,
        *blocks,
        rows=[*rows, frame.GO_TO],
        picture=art.cross_section(game) if pictured else None,
        home=False,
    )


def _affairs(turn: Turn[object]) -> Advice:
    """The elder's goal, and whatever else is waiting on the player."""
    game, content, asked = turn.game, turn.game.content, turn.game.save.council
    told, buttons = [], []
    if key := council.current_goal(game):
        goal = content.goals[key]
        done, needed = unlocks.progress(game, goal.needs), goal.needs.at_least
        progress = f" ({done:,}/{needed:,})" if needed > 1 else ""
        reward = returns.reward(content, key)
        told.append(
            f"⭐ **The elder's goal:** {goal.name}{progress}{reward and f'. Reward: {reward}'}."
        )
    if asked.request:
        days = asked.request_day - game.run.days_survived
        lapses = words.span(turn, days * DAY - game.save.clock.day_seconds)
        request = content.requests[asked.request]
        wants = words.goods(content, request.fulfil.takes)
        told.append(f"📜 **A request:** {request.name} ({wants}). It waits {lapses}.")
        buttons.append(Button("Hear request", places.VillageHall()))
    if scout.visit(game) is not None:
        told.append(
            f"🐎 The scout is trading for {words.span(turn, scout.seconds_to_change(game))} more."
        )
    if skills.open_perks(game):
        buttons.append(Button("Choose a perk", places.Calling()))
    return Advice(words.lines(*told), buttons)


def _everyday(game: Game, ideas: Advice) -> list[Button]:
    buttons = []
    if hands.shifts(game):
        forage = gathering.most_needed(game)
        gather = f"Gather {words.name(game.content, forage)}"
        buttons = [Button("Dig", KeepDigging())]
        if not any(button.label.startswith(gather) for button in ideas.buttons):
            buttons.append(Button(gather, MakeMove(Verb.GATHER, forage, 1)))
    elif not game.save.tasks.tiles:
        buttons = [Button("Dig", KeepDigging())]
    return [*buttons, _REFRESH, Button("Pause", Pause())]
