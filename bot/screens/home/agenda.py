"""What the panel asks of the player, in order. Its first button gets a player through."""

from dataclasses import replace

from discord import ButtonStyle

from bot.routes import Home
from bot.screens.home.affairs import affairs
from bot.screens.kit import advice
from bot.screens.kit.matters import Matter, Rank
from bot.screens.kit.screen import Button
from bot.screens.line import refuge
from bot.turns.turn import Turn
from game.core import Game
from game.idle.moves import THE_WALL, Suggestion, Verb
from game.idle.suggestions import outlook, suggest

REFRESH = Button("Refresh", Home(), emoji="🔄")

_NOTHING_TO_DO = Matter(Rank.ALWAYS, "✅ That is all for now.", [REFRESH])


def agenda(turn: Turn[object]) -> list[Matter]:
    """A rescue; one choice that waits; the suggestions; an heir's guidance; and then the rest."""
    game = turn.game
    to_last, to_grow = suggest(game)
    if to_grow and to_grow.move.verb is Verb.PERK:
        to_grow = None  # It is asked as a choice.
    verbs = {idea.move.verb for idea in (to_last, to_grow) if idea}
    others = [each for each in (*refuge.urged(turn), *affairs(turn)) if each.verb not in verbs]
    choices = sorted((each for each in others if each.is_choice), key=lambda each: each.rank)[:1]
    last = _suggested(turn, advice.TO_LAST, to_last)
    grow = _suggested(turn, advice.TO_GROW, to_grow)
    if _is_rescue(game, to_last):
        steps = [*last, *choices, *grow]
    else:
        steps = [*choices, *(grow + last if _can_wait(game, to_last) else last + grow)]
    if (beat := advice.beat(game)).text:
        steps.append(Matter(Rank.ALWAYS, beat.text, beat.buttons))
    rest = [each for each in others if each not in choices]
    return [*(_leading(steps) if steps else [_NOTHING_TO_DO]), *rest]


def _suggested(turn: Turn[object], aim: str, idea: Suggestion | None) -> list[Matter]:
    told = advice.priced(turn, aim, idea, ButtonStyle.secondary)
    return [Matter(Rank.NEXT, told.text, told.buttons)] if idea else []


def _is_rescue(game: Game, idea: Suggestion | None) -> bool:
    least = game.rules.advice.least_gain_seconds
    return idea is not None and outlook.is_pressed(game) and idea.seconds >= least


def _can_wait(game: Game, idea: Suggestion | None) -> bool:
    """Out of peril, the wall has the shifts and goods that growth leaves over."""
    is_for_the_wall = idea is not None and (idea.move.verb is Verb.WALL or idea.towards == THE_WALL)
    return is_for_the_wall and not outlook.is_pressed(game)


def _leading(steps: list[Matter]) -> list[Matter]:
    """The first is sure of its line, and its button alone is coloured."""
    first, *later = steps
    lead, *beside = first.buttons
    buttons = [replace(lead, style=ButtonStyle.primary), *beside]
    return [replace(first, rank=Rank.ALWAYS, buttons=buttons), *map(_following, later)]


def _following(step: Matter) -> Matter:
    """A choice that waits may lapse, so it keeps its line. A second suggestion can be cut."""
    rank = Rank.GRAVE if step.is_choice else step.rank
    return replace(step, rank=rank, buttons=[*map(_plain, step.buttons)])


def _plain(button: Button) -> Button:
    return replace(button, style=ButtonStyle.secondary)
