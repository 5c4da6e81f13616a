"""Describes what passes from a digger to their heir, and the traits of old heirs."""

from collections.abc import Iterable

from bot.screens.kit import effect_words, words
from game.content import Content
from game.state.run import LeftLegacy
from game.units import Goods


def legacy_name(content: Content, legacy: LeftLegacy) -> str:
    """Return the name of a legacy, the bonus that a retired digger leaves: `Sigrun's Bond`."""
    return f"{words.escape(legacy.name)}'s {content.legacies[legacy.id].name}"


def legacy_text(content: Content, legacy: LeftLegacy) -> str:
    """Describe a legacy: `**Sigrun's Bond** (+30% HP of new wall)`."""
    effects = effect_words.describe(content, content.legacies[legacy.id].effects, legacy.strength)
    return f"**{legacy_name(content, legacy)}** ({effects})"


def trait_text(content: Content, key: str) -> str:
    """Describe an heir's gift or flaw: `**Dour** (−25% village growth)`."""
    entry = content.traits[key]
    return f"**{entry.name}** ({effect_words.describe(content, entry.effects)})"


def trait_names(content: Content, traits: Iterable[str]) -> str:
    """Join the names of an heir's traits: `Well Liked but Jumpy`."""
    return " but ".join(content.traits[key].name for key in traits)


def largest_goods(content: Content, goods: Goods, max_named: int = 3) -> str:
    """List the `max_named` largest amounts and total the rest, or list all if only one is left."""
    ranked = sorted(goods.items(), key=lambda item: -item[1])
    if len(ranked) <= max_named + 1:
        return words.goods(content, dict(ranked))
    rest = sum(amount for _, amount in ranked[max_named:])
    return f"{words.goods(content, dict(ranked[:max_named]))} and {rest:,} other goods"
