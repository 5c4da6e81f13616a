"""Why an action was not taken: what is missing, and where to get it."""

from discord import Colour, Embed

from bot.routes.work import PlanDig
from bot.screens.kit import forecast_words, frame, marks, need_words, results, returns, words
from bot.screens.kit.screen import Button, Screen
from bot.screens.kit.sources import source
from bot.screens.line import death
from bot.screens.problems import reasons
from bot.turns.turn import Turn
from game.content import Content, load_content
from game.content.line import Measure, Requirement
from game.core import Game
from game.durations import spell
from game.idle.suggestions.sources import can_reach
from game.lookup import slug
from game.refusals import Reason, Refusal
from game.state.sections import DEEPER
from game.units import DAY, ceil_div

_WAYS_TO_UNLOCK = {
    Measure.DEPTH: Button("Dig deeper", PlanDig(DEEPER)),
    Measure.BUILDING: reasons.MACHINES,
    Measure.PICK: reasons.WORKSHOP,
    Measure.NODE: reasons.CALLING,
}
_PURPOSES = {
    "wall": "that much wall",
    "trade": "that trade",
    "offering": "that answer",
    "ritual": "the ritual",
    "refuge": "the refuge",
    "hollow": "Black Hollow",
}
_MOST_WAYS = 3


def refused(refusal: Refusal, turn: Turn[object] | None = None) -> Screen:
    """The error path shows it privately, and leaves a pressed panel as it is.

    `turn` is the run as the refusal found it, unless the command was refused before any turn.
    """
    game = turn.game if turn else None
    content = game.content if game else load_content()
    wording, way = reasons.WORDING[refusal.reason]
    text, ways = [wording.format_map(_figures(refusal, content, turn))], [way] if way else []
    match refusal.reason:
        case Reason.SHORT | Reason.NO_LOAD:
            for good, needed in refusal.cost.items():
                if (held := refusal.stock.get(good, 0)) < needed:
                    how, button = source(content, good, game)
                    need = words.amount(content, good, needed)
                    text.append(f"Needs **{need}**, you have {held:,}: {how}.")
                    if button not in ways:
                        ways.append(button)
        case Reason.UNKNOWN:
            guess, ways = _meant(content, refusal, game)
            text = [words.sentences(*text, guess)]
        case Reason.NOT_IN_GROUND:
            how, button = source(content, refusal.subject, game)
            text, ways = [f"{text[0]} To get some, {how}."], [button]
            if (ore := f"{refusal.subject}_ore") in content.materials:
                text.append(f"Did you mean **{words.name(content, ore)}**?")
                to_the_ore = source(content, ore, game)[1]
                ways = ways if to_the_ore in ways else [to_the_ore, *ways]
        case Reason.LOCKED if refusal.requirement:
            way = _WAYS_TO_UNLOCK.get(refusal.requirement.measure)
            ways = [way] if way else []
            if game and _is_too_deep(game, refusal.requirement):
                text, ways = (
                    [words.sentences(*text, "That takes a better pick.")],
                    [reasons.WORKSHOP],
                )
        case Reason.DEAD | Reason.LINE_ENDED if turn and turn.game.save.refuge.is_sealed:
            text, ways = [forecast_words.left(turn)], [reasons.NEW_RUN]
        case Reason.DEAD if turn:
            ways = death.ways_on(turn.game)
        case Reason.NO_SHIFTS if turn and turn.game.run.tutorial_clock_frozen:
            text = ["No shifts are left. They come back once you choose a calling."]
            ways = [reasons.START]
    buttons = [*ways[:_MOST_WAYS], frame.HOME]
    if turn and turn.news.first_run:
        text, buttons = [returns.news(turn) + "\n", *text], [*buttons, frame.NO_DMS]
    shown = Embed(description=words.lines(*text), colour=Colour.light_grey())
    return Screen([shown], marks.marked(turn.game, [buttons]) if turn else [buttons])


def _is_too_deep(game: Game, need: Requirement) -> bool:
    return need.measure is Measure.DEPTH and not can_reach(game, need.at_least)


def _meant(content: Content, refusal: Refusal, game: Game | None) -> tuple[str, list[Button]]:
    """The nearest entry of the list that was searched, or else the thing's place in another."""
    typed = slug(refusal.subject)
    forage = [key for key, entry in content.forage.items() if entry.gives == typed != key]
    if meant := refusal.hint or next(iter(forage), ""):
        return f"Did you mean **{words.name(content, meant)}**?", []
    name = words.name(content, typed)
    if typed in content.buildings:
        return f"The {name} is a building: `/build` puts one up.", [reasons.MACHINES]
    if typed in content.recipes or typed in content.materials or typed in content.forage:
        how, way = source(
            content, content.forage[typed].gives if typed in content.forage else typed, game
        )
        return f"For {name}, {how}.", [way]
    return "Pick from the list that appears as you type.", []


def _figures(refusal: Refusal, content: Content, turn: Turn[object] | None) -> dict[str, object]:
    subject, need = refusal.subject, refusal.requirement
    name, hint = words.name(content, subject), words.name(content, refusal.hint)
    pace = turn.game.save.clock.pace if turn else 1
    held = turn.held_seconds if turn and refusal.reason is not Reason.NO_WATCH else 0
    walls = [key for key, material in content.materials.items() if material.wall_hp]
    plain_walls = content.rules.walls.plain_materials[:3]
    which = "another" if turn and subject in turn.game.save.machines else "the"
    return {
        **vars(refusal),
        "digger": words.digger(turn.game) if turn else "Your digger",
        "name": name,
        "Name": words.capital(_PURPOSES.get(subject, name)),
        "typed": words.plain(subject),
        "a_hint": hint and words.a(hint),
        "least": int(subject != "reserve"),
        "purpose": _PURPOSES.get(subject)
        or ("that answer" if subject in content.tales else f"{which} {name}"),
        "aim": results.aim(turn.game, subject) if turn else "",
        "requirement": need and need_words.requirement(content, need, refusal.have),
        "wait": spell(held + ceil_div(refusal.need, pace)),
        "days": spell(held + ceil_div(refusal.need * DAY, pace)),
        "walls": words.series(words.name(content, key) for key in walls),
        "plain_walls": words.series((words.name(content, key) for key in plain_walls), "or"),
    }
