"""A relic in words: its gift and its price, for any run or in today's figures."""

from dataclasses import replace

from bot.screens.kit import effect_words, icons, listing, words
from game.content import Content
from game.content.effects import Deal, Effects
from game.core import Game
from game.systems.effects import deals


def heading(content: Content, key: str) -> str:
    return icons.beside(key, f"**{words.capital(content.relics[key].name)}.**")


def in_general(content: Content, key: str, pace: int) -> str:
    def worded(effects: Effects) -> str:
        daily = [effect_words.deal(content, deal, pace) for deal in effects.at_dawn]
        return _clauses(content, effects, daily)

    relic = content.relics[key]
    return _sides(worded(relic.gift), worded(relic.price))


def today(game: Game, key: str) -> str:
    relic = game.content.relics[key]
    return _sides(effects_today(game, relic.gift), effects_today(game, relic.price))


def effects_today(game: Game, effects: Effects) -> str:
    return _clauses(game.content, effects, [_daily(game, deal) for deal in effects.at_dawn])


def _sides(gift: str, price: str) -> str:
    return words.lines(f"Gift: {gift}.", f"Price: {price}.")


def _clauses(content: Content, effects: Effects, daily: list[str]) -> str:
    steady = effect_words.lasting(content, replace(effects, at_dawn=[]))
    return "; ".join(filter(None, [*(f"each dawn, {text}" for text in daily), steady]))


def _daily(game: Game, deal: Deal) -> str:
    """A cost stands beside the stock, since a dawn that cannot pay it gets nothing."""
    content, pace, offered = game.content, game.save.clock.pace, deals.terms(game, deal)
    if deal.takes:
        return effect_words.deal(content, deal, pace)
    brings = effect_words.brings(content, offered, pace)
    if deal.wall:
        brings += f" ({words.percent(sum(deal.wall.values()))} of a day's bite)"
    return f"{listing.against_stock(game, offered.costs)} → {brings}" if deal.costs else brings
