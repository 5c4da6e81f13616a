"""Describes what passes from a digger to their heirs: legacies, traits and buried goods."""

from collections.abc import Iterable

from bot.screens.kit import effect_words, words
from game.content import Content
from game.state.run import LeftLegacy
from game.units import Goods


def legacy_name(content: Content, legacy: LeftLegacy) -> str:
    """Return the name of a legacy, the bonus that a retired digger leaves: `Sigrun's Bond`."""
    return f"{words.plain(legacy.name)}'s {content.legacies[legacy.id].name}"


def legacy(content: Content, legacy: LeftLegacy) -> str:
    """Describe a legacy: `**Sigrun's Bond** (+30% HP of new wall)`."""
    effects = effect_words.lasting(content, content.legacies[legacy.id].effects, legacy.strength)
    return f"**{legacy_name(content, legacy)}** ({effects})"


def trait(content: Content, key: str) -> str:
    """Describe a trait: `**Dour** (−25% village growth)`."""
    entry = content.traits[key]
    return f"**{entry.name}** ({effect_words.lasting(content, entry.effects)})"


def character(content: Content, traits: Iterable[str]) -> str:
    """Join the names of an heir's traits: `Well Liked but Jumpy`."""
    return " but ".join(content.traits[key].name for key in traits)


def chiefly(content: Content, goods: Goods, named: int = 3) -> str:
    """List the largest few amounts by name, and the rest as one total."""
    ranked = sorted(goods.items(), key=lambda item: -item[1])
    if len(ranked) <= named + 1:
        return words.goods(content, dict(ranked))
    rest = sum(amount for _, amount in ranked[named:])
    return f"{words.goods(content, dict(ranked[:named]))} and {rest:,} other goods"
