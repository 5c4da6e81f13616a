"""What to do next: the tutorial's beat and the two suggestions, each a line and a button."""

from dataclasses import dataclass, field
from typing import assert_never

from discord import ButtonStyle

from bot.routes import Route, places
from bot.routes.line import SkipTutorial
from bot.routes.work import MakeMove
from bot.screens.kit import effect_words, feat_words, omen_words, results, time_words, words
from bot.screens.kit.screen import Button
from bot.turns.turn import Turn
from game.content import Content
from game.content.line import Measure
from game.core import Game
from game.idle import costs, deliveries, moves
from game.idle.foresight import Gain
from game.idle.moves import THE_FIRES, THE_WALL, Move, Suggestion, Verb
from game.idle.suggestions import rescue, suggest
from game.state.sections import DEEPER
from game.systems.digger import feats, tutorial
from game.systems.digger.tutorial import Beat
from game.systems.siege import walls
from game.systems.works import building
from game.units import HP

TO_LAST, TO_GROW = "To last", "To grow"

_BEATS = {
    Beat.DIG: "Everything you need is underfoot. Dig, and the queue digs on while you are away.",
    Beat.ROCKS: "Bare hands will not get far. Spend a shift, one turn of hand work, on rocks.",
    Beat.PICK: "Stone makes a pick. It digs faster, and opens the stratum below.",
    Beat.WALL: "The Maw eats wall before it eats people. Give it something to chew.",
    Beat.CALLING: "Choose a calling. That starts the clock, and the Maw starts walking.",
}


@dataclass(slots=True)
class Advice:
    text: str = ""
    buttons: list[Button] = field(default_factory=list)


def beat(game: Game) -> Advice:
    """Empty once the tutorial is over, and while no work can be done."""
    present = tutorial.current_beat(game)
    if present is None or game.save.clock.is_paused:
        return Advice()
    text = f"👉 **Step {[*Beat].index(present) + 1} of {len(Beat)}.** {_BEATS[present]}"
    label, route = _beat_action(game, present)
    skip = [] if present is Beat.CALLING else [Button("Skip tutorial", SkipTutorial())]
    return Advice(text, [Button(label, route, ButtonStyle.success), *skip])


def _beat_action(game: Game, present: Beat) -> tuple[str, Route]:
    """Return the label and the route of the button that performs a tutorial step."""
    match present:
        case Beat.DIG:
            return "Dig", _route(Move(Verb.DIG, DEEPER, 1))
        case Beat.ROCKS:
            rocks = next(key for key, forage in game.content.forage.items() if forage.finite)
            return "Gather rocks", _route(Move(Verb.GATHER, rocks, 1))
        case Beat.PICK:
            return "Craft a pick", _route(Move(Verb.CRAFT, tutorial.first_pick(game), 1))
        case Beat.WALL:
            material = walls.best_material(game, walls.weakest_front(game)) or ""
            return "Raise a wall", _route(Move(Verb.WALL, material, game.save.inventory[material]))
        case Beat.CALLING:
            return "Choose a calling", places.Calling()
        case _:
            assert_never(present)


def suggestions(turn: Turn[object]) -> Advice:
    to_last, to_grow = suggest(turn.game)
    last = priced(turn, TO_LAST, to_last, ButtonStyle.primary)
    grow = priced(turn, TO_GROW, to_grow, ButtonStyle.success)
    return Advice(words.lines(last.text, grow.text), last.buttons + grow.buttons)


def remedy(turn: Turn[object]) -> Advice:
    """For a warning: a press that puts the death off by itself, or word that there is none."""
    if idea := rescue(turn.game):
        return priced(turn, TO_LAST, idea, ButtonStyle.primary)
    text = "**No one press can put this off.** The panel has what is left to try."
    return Advice(text)


def gained(turn: Turn[object], gain: Gain, sign: str = "+") -> str:
    """`about +9 h 12 m`."""
    span = time_words.span(turn, abs(gain.seconds))
    return f"{'at least' if gain.at_least else 'about'} {'−' if gain.seconds < 0 else sign}{span}"


def priced(turn: Turn[object], aim: str, idea: Suggestion | None, style: ButtonStyle) -> Advice:
    if idea is None:
        return Advice()
    game, move = turn.game, idea.move
    label, task = _wording(game, move)
    gain = gained(turn, Gain(idea.seconds, idea.at_least)) if idea.seconds else ""
    cost = "" if move.verb is Verb.WALL else words.goods(game.content, idea.cost)
    surge = "draws a surge" if moves.draws_a_surge(game, move) else ""
    fill = building.first_fill(game, move.subject) if move.verb is Verb.BUILD else {}
    fuel = f"then up to {words.goods(game.content, fill)} to fuel it" if fill else ""
    price = "; ".join(filter(None, [words.series([cost, gain], last="for"), fuel, surge]))
    text = f"**{aim}:** {_with_purpose(game, idea, f'{task} ({price})' if price else task)}"
    if lost := costs.of_advice(game, idea):
        more = "about" if game.save.forecast.death_at else "more than"
        text += f" It brings the end {more} {time_words.span(turn, lost)} closer."
    button = Button(label, _route(move), style, icon=move.subject, accepted_seconds=lost)
    return Advice(text, [button])


def _with_purpose(game: Game, idea: Suggestion, task: str) -> str:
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
        return _opens(game.content, move.subject, task)
    return f"{task}."


def _route(move: Move) -> MakeMove:
    return MakeMove(move.verb, move.subject, move.amount, move.side)


def _wording(game: Game, move: Move) -> tuple[str, str]:
    """The button's label, and the task in a sentence."""
    content, subject = game.content, move.subject
    name, shifts = words.name(content, subject), words.count(move.amount, "shift")
    match move.verb:
        case Verb.WALL:
            wall = f"{move.side} wall" if move.side else "wall"
            return (
                "Raise wall",
                f"raise {words.amount(content, subject, move.amount)} into the {wall}",
            )
        case Verb.GATHER:
            return f"Gather {name} ×{move.amount}", f"gather {name} for {shifts}"
        case Verb.DIG if move.amount:
            aim = results.aim(game, subject)
            return f"Dig {aim} ×{move.amount}", f"spend {shifts} digging {aim}"
        case Verb.DIG:
            aim = results.aim(game, subject)
            return f"Dig {aim}", f"set the queue to dig {aim}"
        case Verb.CRAFT:
            made = deliveries.of_new_order(game, subject, move.amount)
            return f"Craft {name}", f"craft {results.delivery(game, subject, made)}"
        case Verb.BUILD:
            what = f"another {name}" if subject in game.save.machines else words.a(name)
            return f"Build {name}", f"build {what}"
        case Verb.REFILL:
            if subject and content.buildings[subject].wears:
                return f"Repair {name}", f"repair the {name}"
            return f"Refill {name or 'machines'}", f"refill the {name or 'machines'}"
        case Verb.OFFER:
            return omen_words.suggested(game, subject)
        case Verb.FEAT:
            return feat_words.suggested(game, subject)
        case Verb.PERK:
            does = feat_words.perk(content, content.perks[subject], game.save.clock.pace)
            return f"Learn {name}", f"learn {name} ({does})"
        case Verb.RECOVER:
            return "Fetch the goods", "spend a shift on the goods that an earlier digger left"
        case _:
            assert_never(move.verb)


def _opens(content: Content, key: str, task: str) -> str:
    """What the first of a building is good for: what it makes, or else what it unlocks."""
    if makes := content.buildings[key].makes:
        return f"{task}, which makes {words.series(words.name(content, g) for g in makes)}."
    opened = words.series(
        words.name(content, other)
        for table in (content.recipes, content.buildings)
        for other, entry in table.items()
        if any(need.measure is Measure.BUILDING and need.of == key for need in entry.needs)
    )
    if opened:
        return f"{task}, which opens the {opened}."
    effects = effect_words.lasting(content, content.buildings[key].effects)
    return f"{task}, which gives {effects}." if effects else f"{task}."
