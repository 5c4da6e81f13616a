"""Advice on what to do next, as a line of text with a button that does it.

There is the tutorial's current step, and there are the game's two suggestions: one "to last" (it
puts off the digger's death) and one "to grow". A surge is an extra bite at the wall by the monster.
"""

from typing import assert_never

from discord import ButtonStyle

from bot.routes import Route, navigation
from bot.routes.line import SkipTutorial
from bot.routes.work import MakeMove
from bot.screens.kit import effect_words, feat_words, omen_words, results, time_words, words
from bot.screens.kit.line_budget import PanelLine, Priority
from bot.screens.kit.screen import Button
from bot.turns.turn import Turn
from game.content import Content
from game.content.progression import Measure
from game.core import Game
from game.idle import deliveries, moves, try_move
from game.idle.moves import THE_FIRES, THE_WALL, Move, Suggestion, Verb
from game.idle.suggestions import rescue, suggest
from game.idle.try_move import TimeGain
from game.state.digger import DEEPER
from game.systems.digger import feats, tutorial
from game.systems.digger.tutorial import Step
from game.systems.siege import walls
from game.systems.works import building
from game.units import HP

TO_LAST, TO_GROW = "To last", "To grow"  # The headings of the two suggestions.
_NO_ADVICE = PanelLine(Priority.NEXT_STEP)

_TUTORIAL_TEXTS = {
    Step.DIG: "Everything you need is underfoot. Dig, and the queue digs on while you are away.",
    Step.ROCKS: "Bare hands will not get far. Spend a shift, one turn of hand work, on rocks.",
    Step.PICK: "Stone makes a pick. It digs faster, and opens the stratum below.",
    Step.WALL: "The Maw eats wall before it eats people. Give it something to chew.",
    Step.CALLING: "Choose a calling. That starts the clock, and the Maw starts walking.",
}


def tutorial_step(game: Game) -> PanelLine:
    step = tutorial.current_step(game)
    if step is None or game.save.clock.is_paused:
        return _NO_ADVICE
    text = f"👉 **Step {[*Step].index(step) + 1} of {len(Step)}.** {_TUTORIAL_TEXTS[step]}"
    label, route = _tutorial_label_and_route(game, step)
    skip = [] if step is Step.CALLING else [Button("Skip tutorial", SkipTutorial())]
    return PanelLine(Priority.ALWAYS, text, [Button(label, route, ButtonStyle.success), *skip])


def _tutorial_label_and_route(game: Game, step: Step) -> tuple[str, Route]:
    match step:
        case Step.DIG:
            return "Dig", _route(Move(Verb.DIG, DEEPER, 1))
        case Step.ROCKS:
            rocks = next(key for key, forage in game.content.forage.items() if forage.finite)
            return "Gather rocks", _route(Move(Verb.GATHER, rocks, 1))
        case Step.PICK:
            return "Craft a pick", _route(Move(Verb.CRAFT, tutorial.first_pick(game), 1))
        case Step.WALL:
            material = walls.best_material(game, walls.weakest_front(game)) or ""
            return "Raise a wall", _route(Move(Verb.WALL, material, game.save.inventory[material]))
        case Step.CALLING:
            return "Choose a calling", navigation.Calling()
        case _:
            assert_never(step)


def suggestions(turn: Turn[object]) -> PanelLine:
    """Return both suggestions, one under the other, with their buttons."""
    to_last, to_grow = suggest(turn.game)
    last = for_suggestion(turn, TO_LAST, to_last, ButtonStyle.primary)
    grow = for_suggestion(turn, TO_GROW, to_grow, ButtonStyle.success)
    text = words.lines(last.text, grow.text)
    return PanelLine(Priority.NEXT_STEP, text, [*last.buttons, *grow.buttons])


def rescue_advice(turn: Turn[object]) -> PanelLine:
    """Return a move that puts off the death in one press, or a line that says there is none."""
    if suggestion := rescue(turn.game):
        return for_suggestion(turn, TO_LAST, suggestion, ButtonStyle.primary)
    text = "**No one press can put this off.** The panel has what is left to try."
    return PanelLine(Priority.NEXT_STEP, text)


def gain_text(turn: Turn[object], gain: TimeGain, sign: str = "+") -> str:
    """Describe how far a move puts off the death: `about +9 h`. `sign` goes before a gain."""
    span = time_words.span(turn, abs(gain.seconds))
    return f"{'at least' if gain.at_least else 'about'} {'−' if gain.seconds < 0 else sign}{span}"


def for_suggestion(
    turn: Turn[object], heading: str, idea: Suggestion | None, style: ButtonStyle
) -> PanelLine:
    """Return a suggestion's line, with its cost and the time that it gains, and its button."""
    if idea is None:
        return _NO_ADVICE
    game, move = turn.game, idea.move
    label, task = _label_and_task(game, move)
    gain = gain_text(turn, TimeGain(idea.seconds, idea.at_least)) if idea.seconds else ""
    cost = "" if move.verb is Verb.WALL else words.goods(game.content, idea.cost)
    surge = "draws a surge" if moves.draws_a_surge(game, move) else ""
    first_fuel = building.first_fill_cost(game, move.subject) if move.verb is Verb.BUILD else {}
    fuel = f"then up to {words.goods(game.content, first_fuel)} to fuel it" if first_fuel else ""
    price = "; ".join(filter(None, [words.series([cost, gain], last="for"), fuel, surge]))
    priced_task = f"{task} ({price})" if price else task
    text = f"**{heading}:** {_sentence_with_purpose(game, idea, priced_task)}"
    if seconds_lost := try_move.suggestion_cost_seconds(game, idea):
        qualifier = "about" if game.save.forecast.death_at else "more than"
        text += f" It brings the end {qualifier} {time_words.span(turn, seconds_lost)} closer."
    button = Button(label, _route(move), style, icon=move.subject, accepted_seconds=seconds_lost)
    return PanelLine(Priority.NEXT_STEP, text, [button])


def _sentence_with_purpose(game: Game, idea: Suggestion, task: str) -> str:
    """Finish the sentence `task` with what the move is for (`idea.towards`), and a full stop."""
    move, towards = idea.move, idea.towards
    if move.verb is Verb.FEAT and feats.is_full(game):
        return f"{task}, or the next is lost."
    material = game.content.materials.get(move.subject)
    if towards == THE_WALL and move.verb is Verb.CRAFT and material and material.wall_hp:
        return f"{task}, {walls.block_hp(game, move.subject) // HP:,} HP a block."
    if towards == THE_WALL and move.verb is Verb.WALL:
        return f"{task}, then as much on the other front."
    if towards == THE_WALL:
        return f"{task}, for blocks to raise."
    if towards == THE_FIRES:
        return f"{task}, to keep the fires in."
    if towards in game.content.materials:
        return f"{task}, towards {words.name(game.content, towards)}."
    if towards and towards != move.subject:
        name = words.name(game.content, towards)
        is_built = towards in game.save.machines
        return f"{task}, towards another {name}." if is_built else f"{task}, towards the {name}."
    if move.verb is Verb.BUILD and move.subject not in game.save.machines and not idea.seconds:
        return _first_building_sentence(game.content, move.subject, task)
    return f"{task}."


def _route(move: Move) -> MakeMove:
    return MakeMove(move.verb, move.subject, move.amount, move.side)


def _label_and_task(game: Game, move: Move) -> tuple[str, str]:
    """Return the label of a move's button, and the move as a phrase: `build a well`."""
    content, subject = game.content, move.subject
    name, shifts = words.name(content, subject), words.count(move.amount, "shift")
    match move.verb:
        case Verb.WALL:
            wall = f"{move.side} wall" if move.side else "wall"
            blocks = words.amount(content, subject, move.amount)
            return "Raise wall", f"raise {blocks} into the {wall}"
        case Verb.GATHER:
            return f"Gather {name} ×{move.amount}", f"gather {name} for {shifts}"
        case Verb.DIG:
            aim = results.dig_goal_text(game, subject)
            if move.amount:
                return f"Dig {aim} ×{move.amount}", f"spend {shifts} digging {aim}"
            return f"Dig {aim}", f"set the queue to dig {aim}"
        case Verb.CRAFT:
            made = deliveries.new_order_yield(game, subject, move.amount)
            return f"Craft {name}", f"craft {results.output_text(game, subject, made)}"
        case Verb.BUILD:
            what = f"another {name}" if subject in game.save.machines else words.a(name)
            return f"Build {name}", f"build {what}"
        case Verb.REFILL:
            if subject and content.buildings[subject].wears:
                return f"Repair {name}", f"repair the {name}"
            return f"Refill {name or 'machines'}", f"refill the {name or 'machines'}"
        case Verb.OFFER:
            return omen_words.label_and_task(game, subject)
        case Verb.FEAT:
            return feat_words.label_and_task(game, subject)
        case Verb.PERK:
            effect = feat_words.describe_perk(content, content.perks[subject], game.save.clock.pace)
            return f"Learn {name}", f"learn {name} ({effect})"
        case Verb.RECOVER:
            return "Fetch the goods", "spend a shift on the goods that an earlier digger left"
        case _:
            assert_never(move.verb)


def _first_building_sentence(content: Content, key: str, task: str) -> str:
    """Finish the sentence `task` with what a new kind of building makes, unlocks or gives."""
    if makes := content.buildings[key].makes:
        return f"{task}, which makes {words.names(content, makes)}."
    unlocked = [
        other
        for table in (content.recipes, content.buildings)
        for other, entry in table.items()
        if any(need.measure is Measure.BUILDING and need.of == key for need in entry.needs)
    ]
    if unlocked:
        return f"{task}, which opens the {words.names(content, unlocked)}."
    effects = effect_words.describe(content, content.buildings[key].effects)
    return f"{task}, which gives {effects}." if effects else f"{task}."


def opening_tutorial_step(game: Game) -> PanelLine:
    """Like `tutorial_step`, but also empty once the run's clock has started."""
    return tutorial_step(game) if game.run.tutorial_clock_frozen else _NO_ADVICE
