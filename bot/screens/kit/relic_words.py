"""Describes relics: items kept for a run, with a benefit (`gift`) and a drawback (`price`)."""

from dataclasses import replace

from bot.screens.kit import effect_words, icons, listing, words
from game.content import Content
from game.content.effects import Deal, Effects
from game.core import Game
from game.systems.effects import deals


def heading(content: Content, key: str) -> str:
    return icons.beside(key, f"**{words.capital(content.relics[key].name)}.**")


def describe(content: Content, key: str, pace: int) -> str:
    """Describe a relic for no particular run. `pace` is game seconds per real second."""

    def describe_side(effects: Effects) -> str:
        daily = [effect_words.describe_deal(content, deal, pace) for deal in effects.at_dawn]
        return _join_effects(content, effects, daily)

    relic = content.relics[key]
    return _gift_and_price(describe_side(relic.gift), describe_side(relic.price))


def describe_today(game: Game, key: str) -> str:
    """Describe a relic with its daily exchanges in this run's present amounts."""
    relic = game.content.relics[key]
    gift, price = (describe_effects_today(game, side) for side in (relic.gift, relic.price))
    return _gift_and_price(gift, price)


def describe_effects_today(game: Game, effects: Effects) -> str:
    daily = [_daily_deal_text(game, deal) for deal in effects.at_dawn]
    return _join_effects(game.content, effects, daily)


def relief_cap_text(game: Game) -> str:
    """Say so if the free wall and the delays that come at each dawn are being held to their cap."""
    if game.save.maw.bite > (limit := game.rules.maw.max_relief_bite):
        return f"Free wall has stopped growing. It counts the Maw's bite as **{limit:,}** at most."
    if not game.mods.is_relief_capped:
        return ""
    most = words.percent(game.rules.maw.max_relief)
    return (
        f"Free wall and delays at dawn can undo at most **{most}** of the Maw's bite. "
        "Yours add up to more, so each is weakened."
    )


def _gift_and_price(gift: str, price: str) -> str:
    return words.lines(f"Gift: {gift}.", f"Price: {price}.")


def _join_effects(content: Content, effects: Effects, dawn_texts: list[str]) -> str:
    constant = effect_words.describe(content, replace(effects, at_dawn=[]))
    return "; ".join(filter(None, [*(f"each dawn, {text}" for text in dawn_texts), constant]))


def _daily_deal_text(game: Game, deal: Deal) -> str:
    """Describe a daily exchange, with the stock, since it is skipped if it cannot be paid for."""
    content, pace, terms = game.content, game.save.clock.pace, deals.terms(game, deal)
    if deal.takes:  # A forced loss is shown as its formula, and not as today's amount.
        return effect_words.describe_deal(content, deal, pace)
    brings = effect_words.describe_gains(content, terms, pace)
    if deal.wall:  # Free wall, sized as a share of the monster's daily damage (its bite).
        brings += f" ({words.percent(sum(deal.wall.values()))} of a day's bite)"
    return f"{listing.cost_and_stock(game, terms.costs)} → {brings}" if deal.costs else brings
