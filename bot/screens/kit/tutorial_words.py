"""The tutorial's current step, as a line of text with a button that does it.

Each step by hand leads to the page of its own command, and that page shows the next step.
"""

from typing import assert_never

from discord import ButtonStyle

from bot.routes import Route, navigation
from bot.routes.line import SkipTutorial
from bot.routes.work import Dig, Gather, RaiseWall, Work
from bot.screens.kit.line_budget import PanelLine, Priority
from bot.screens.kit.screen import Button
from game.core import Game
from game.systems.digger import tutorial
from game.systems.digger.tutorial import Step

_NO_STEP = PanelLine(Priority.NEXT_STEP)

_TEXTS = {
    Step.DIG: "Everything you need is underfoot. Dig, and the queue digs on while you are away.",
    Step.ROCKS: "A pick needs stone. Spend a shift, one turn of hand work, to gather rocks.",
    Step.WALL: "The Maw eats wall before it eats people. Give it something to chew.",
    Step.WORK: (
        "**Work** does all the chores in one press: it builds, crafts, gathers, digs and raises "
        "wall. Press it at each visit. Now it will make your pick."
    ),
    Step.CALLING: "Choose a calling. That starts the clock, and the Maw starts walking.",
}


def current_step(game: Game) -> PanelLine:
    step = tutorial.current_step(game)
    if step is None or game.save.clock.is_paused:
        return _NO_STEP
    text = f"👉 **Step {[*Step].index(step) + 1} of {len(Step)}.** {_TEXTS[step]}"
    label, route = _label_and_route(game, step)
    skip = [] if step is Step.CALLING else [Button("Skip tutorial", SkipTutorial())]
    return PanelLine(Priority.ALWAYS, text, [Button(label, route, ButtonStyle.success), *skip])


def opening_step(game: Game) -> PanelLine:
    """Like `current_step`, but also empty once the run's clock has started."""
    return current_step(game) if game.run.tutorial_clock_frozen else _NO_STEP


def _label_and_route(game: Game, step: Step) -> tuple[str, Route]:
    match step:
        case Step.DIG:
            return "Dig", Dig()
        case Step.ROCKS:
            rocks = next(key for key, forage in game.content.forage.items() if forage.finite)
            return "Gather rocks", Gather(rocks)
        case Step.WALL:
            return "Raise a wall", RaiseWall(*tutorial.first_wall(game))
        case Step.WORK:
            return "Work", Work()
        case Step.CALLING:
            return "Choose a calling", navigation.Calling()
        case _:
            assert_never(step)
