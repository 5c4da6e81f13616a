"""The timed conditions that hold in a run, whatever began them."""

from collections.abc import Iterator

from bot.screens.kit import effect_words, time_words
from bot.screens.kit.matters import Matter, Part, Rank
from bot.turns.turn import Turn
from game import dawns


def conditions(turn: Turn[object]) -> Iterator[Matter]:
    game, day = turn.game, turn.game.run.days_survived
    for held in game.save.conditions:
        if held.from_day <= day < held.until_day:
            condition = game.content.conditions[held.id]
            left = time_words.wait(turn, dawns.seconds_to_day(game, held.until_day))
            effects = effect_words.lasting(game.content, condition.effects, held.strength)
            text = f"⏳ **{condition.name}** for {left} more: {effects}."
            yield Matter(Rank.NOTABLE, text, part=Part.OUTLOOK)
