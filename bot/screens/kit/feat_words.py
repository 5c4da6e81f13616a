"""A feat and a perk in words, for their pages, the panel and the guide."""

from bot.screens.kit import effect_words, frame, relic_words, words
from bot.turns.turn import Turn
from game.content import Content
from game.content.line import Perk
from game.core import Game
from game.systems.digger import feats


def perk(content: Content, entry: Perk, pace: int) -> str:
    """What it does, as a clause."""
    if not entry.then:
        return effect_words.lasting(content, entry.effects)
    calling = next(key for key, one in content.callings.items() if one.skill == entry.skill)
    feat = content.feats[feats.of_calling(content, calling) or ""]
    brings = ", ".join(effect_words.deal(content, deal, pace) for deal in entry.then)
    was = words.series(content.conditions[deal.begins].name for deal in feat.then if deal.begins)
    if was and all(deal.begins != old.begins for deal in entry.then for old in feat.then):
        return f"after the {feat.name}, in place of {was}: {brings}"
    return f"after the {feat.name}: {brings}"


def perk_today(game: Game, entry: Perk) -> str:
    """The same, with what it trades at dawn in this run's goods."""
    if entry.then:
        return perk(game.content, entry, game.save.clock.pace)
    return relic_words.effects_today(game, entry.effects)


def suggested(game: Game, key: str) -> tuple[str, str]:
    """A button's label, and the task in a sentence."""
    feat, parts = game.content.feats[key], feats.terms(game, key)
    shifts = parts[0].deal.shifts
    task = f"spend {words.count(shifts, 'shift')} on" if shifts else "use"
    begun = (game.content.conditions[part.deal.begins].name for part in parts if part.deal.begins)
    follows = f", with {names} to follow" if (names := words.series(begun)) else ""
    return f"Use the {feat.name}", f"{task} the {feat.name}{follows}"


def performed(turn: Turn[object], key: str) -> str:
    game, feat = turn.game, turn.game.content.feats[key]
    deeds = [
        f"{words.capital(deed)}."
        for part in feats.terms(game, key)
        for deed in effect_words.deeds(game.content, part.deal, part.strength, game.save.clock.pace)
    ]
    return words.lines(frame.outcome(turn, f"{feat.name}!", f"*{feat.story}*"), " ".join(deeds))
