"""Describes feats and perks. A feat is the special action of a calling (the digger's class).

A feat is a paid deal (a one-off effect), then the free deals listed in its `then`. A perk is a
bonus chosen at a skill level. If a perk has a `then`, that list replaces the feat's.
"""

from bot.screens.kit import effect_words, frame, relic_words, words
from bot.turns.turn import Turn
from game.content import Content
from game.content.progression import Perk
from game.core import Game
from game.systems.digger import feats


def describe_perk(content: Content, perk: Perk, pace: int) -> str:
    """Describe what a perk does, for no particular run."""
    if not perk.then:
        return effect_words.describe(content, perk.effects)
    calling = next(key for key, other in content.callings.items() if other.skill == perk.skill)
    feat = content.feats[feats.of_calling(content, calling) or ""]
    brings = ", ".join(effect_words.describe_deal(content, deal, pace) for deal in perk.then)
    usual = words.series(content.conditions[deal.begins].name for deal in feat.then if deal.begins)
    if usual and all(deal.begins != old.begins for deal in perk.then for old in feat.then):
        return f"after the {feat.name}, in place of {usual}: {brings}"
    return f"after the {feat.name}: {brings}"


def describe_perk_today(game: Game, perk: Perk) -> str:
    """Describe what a perk does, with any daily exchange in this run's present amounts."""
    if perk.then:
        return describe_perk(game.content, perk, game.save.clock.pace)
    return relic_words.describe_effects_today(game, perk.effects)


def effects_text(game: Game, key: str) -> str:
    """Say what a feat that has just been used does, other than to goods."""
    pace = game.save.clock.pace
    return " ".join(
        f"{words.capital(clause)}."
        for part in feats.terms(game, key)
        for clause in effect_words.other_effects(game.content, part.deal, part.strength, pace)
    )


def result_text(turn: Turn[object], key: str) -> str:
    feat = turn.game.content.feats[key]
    result = frame.result_text(turn, f"{feat.name}!", f"*{feat.story}*")
    return words.lines(result, effects_text(turn.game, key))
