"""The screens for an action that was not done: the game refused it, or it must be confirmed."""

from discord import ButtonStyle, Colour, Embed

from bot.routes import Route
from bot.routes.work import PlanDig
from bot.screens.kit import (
    away_summary,
    forecast_words,
    frame,
    results,
    unlock_words,
    words,
)
from bot.screens.kit.item_words import how_to_get
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death
from bot.screens.problems import reasons
from bot.turns.costly_moves import TooCostly
from bot.turns.turn import Turn
from game.content import Content, load_content
from game.content.progression import Measure
from game.core import Game
from game.durations import duration_text
from game.lookup import slug
from game.refusals import Reason, Refusal
from game.state.digger import DEEPER
from game.systems.mine import picks
from game.units import DAY, ceil_div

_UNLOCK_BUTTONS = {  # Where to work on each kind of requirement. A node is a skill level.
    Measure.DEPTH: Button("Dig deeper", PlanDig(DEEPER)),
    Measure.BUILDING: reasons.MACHINES,
    Measure.PICK: reasons.WORKSHOP,
    Measure.NODE: reasons.CALLING,
}
_PURPOSES = {  # What the missing goods were for, if a refusal's subject names no item.
    "wall": "that much wall",
    "offering": "that answer",
    "ritual": "the ritual",
    "refuge": "the refuge",
    "hollow": "Black Hollow",
}
_MAX_HELP_BUTTONS = 3


def refusal_screen(refusal: Refusal, turn: Turn[object] | None = None) -> Screen:
    """Explain a refusal. `turn` is None if it came before the player's run was loaded."""
    game = turn.game if turn else None
    content = game.content if game else load_content()
    template, button = reasons.WORDING[refusal.reason]
    lines = [template.format_map(_template_values(refusal, content, turn))]
    buttons = [button] if button else []
    match refusal.reason:
        case Reason.SHORT | Reason.NO_LOAD:
            for good, needed in refusal.cost.items():
                if (in_stock := refusal.stock.get(good, 0)) < needed:
                    how, button = how_to_get(content, good, game)
                    amount = words.amount(content, good, needed)
                    lines.append(f"Needs **{amount}**, you have {in_stock:,}: {how}.")
                    if button not in buttons:
                        buttons.append(button)
        case Reason.UNKNOWN:
            guess, buttons = _did_you_mean(content, refusal, game)
            lines = [words.sentences(*lines, guess)]
        case Reason.NOT_IN_GROUND:
            how, button = how_to_get(content, refusal.subject, game)
            lines, buttons = [f"{lines[0]} To get some, {how}."], [button]
            if (ore := f"{refusal.subject}_ore") in content.materials:
                lines.append(f"Did you mean **{words.name(content, ore)}**?")
                _, ore_button = how_to_get(content, ore, game)
                buttons = buttons if ore_button in buttons else [ore_button, *buttons]
        case Reason.LOCKED if need := refusal.requirement:
            button = _UNLOCK_BUTTONS.get(need.measure)
            if game and need.measure is Measure.DEPTH and not picks.can_reach(game, need.at_least):
                lines = [words.sentences(*lines, "That takes a better pick.")]
                button = reasons.WORKSHOP
            buttons = [button] if button else []
        case Reason.DEAD | Reason.LINE_ENDED if turn and turn.game.save.refuge.is_sealed:
            lines, buttons = [forecast_words.time_left(turn)], [reasons.NEW_RUN]
        case Reason.DEAD if turn:
            buttons = death.next_buttons(turn.game)
        case Reason.NO_SHIFTS if turn and turn.game.run.tutorial_clock_frozen:
            lines = ["No shifts are left. They come back once you choose a calling."]
            buttons = [reasons.CHOOSE_CALLING]
    buttons = [*buttons[:_MAX_HELP_BUTTONS], frame.HOME]
    if turn and turn.news.first_run:
        lines, buttons = [away_summary.news_text(turn) + "\n", *lines], [*buttons, frame.NO_DMS]
    embed = Embed(description=words.lines(*lines), colour=Colour.light_grey())
    return Screen([embed], frame.stamp_terms(turn.game, [buttons]) if turn else [buttons])


def _did_you_mean(
    content: Content, refusal: Refusal, game: Game | None
) -> tuple[str, list[Button]]:
    """Suggest the nearest match for an unknown name, or the command that does take that name."""
    typed = slug(refusal.subject)
    # What is gathered may be named differently from the good that it gives, as rocks give stone.
    forage = [key for key, entry in content.forage.items() if entry.gives == typed != key]
    if meant := refusal.hint or next(iter(forage), ""):
        return f"Did you mean **{words.name(content, meant)}**?", []
    name = words.name(content, typed)
    if typed in content.buildings:
        return f"The {name} is a building: `/build` puts one up.", [reasons.MACHINES]
    if typed in content.recipes or typed in content.materials or typed in content.forage:
        good = content.forage[typed].gives if typed in content.forage else typed
        how, button = how_to_get(content, good, game)
        return f"For {name}, {how}.", [button]
    return "Pick from the list that appears as you type.", []


def _template_values(
    refusal: Refusal, content: Content, turn: Turn[object] | None
) -> dict[str, object]:
    """Return a value for every blank that any refusal's template may have.

    `refusal.need` is a count, game seconds (for `wait`) or game days (for `wait_from_days`).
    """
    subject, requirement = refusal.subject, refusal.requirement
    name, hint = words.name(content, subject), words.name(content, refusal.hint)
    pace = turn.game.save.clock.pace if turn else 1
    # Real time until the run's clock restarts. Watches (fortress actions) come back regardless.
    clock_delay = turn.delay_seconds if turn and refusal.reason is not Reason.NO_WATCH else 0
    walls = [key for key, material in content.materials.items() if material.wall_hp]
    plain_walls = content.rules.walls.plain_materials[:3]  # Only a few, as examples.
    article = "another" if turn and subject in turn.game.save.machines else "the"
    return {
        "subject": subject,
        "need": refusal.need,
        "have": refusal.have,
        "digger": words.digger(turn.game) if turn else "Your digger",
        "name": name,
        "Name_or_use": words.capital(_PURPOSES.get(subject, name)),
        "typed": words.escape(subject),
        "a_hint": hint and words.a(hint),
        "minimum": 0 if subject == "reserve" else 1,  # The least that the command's option takes.
        "purpose": _PURPOSES.get(subject)
        or ("that answer" if subject in content.tales else f"{article} {name}"),
        "aim": results.dig_goal_text(turn.game, subject) if turn else "",
        "requirement": requirement and unlock_words.describe(content, requirement, refusal.have),
        "wait": duration_text(clock_delay + ceil_div(refusal.need, pace)),
        "wait_from_days": duration_text(clock_delay + ceil_div(refusal.need * DAY, pace)),
        "walls": words.names(content, walls),
        "plain_walls": words.names(content, plain_walls, "or"),
    }


def confirmation(turn: Turn[object], route: Route, costly: TooCostly) -> Screen:
    """Ask whether to do the move `route` anyway. `costly` holds what it would have led to."""
    game, loss = turn.game, costly.loss
    confirm = Button(
        "Do it anyway", route.shortened(game), ButtonStyle.danger, accepted_seconds=loss.seconds
    )
    return frame.screen(
        turn,
        "This move costs time",
        forecast_words.loss_warning(turn, loss),
        words.sentences(
            forecast_words.wall_goods_note(costly.game), "Nothing has been done or spent yet."
        ),
        rows=[[confirm]],
    )
