"""What the traits and legacies must promise."""

from collections.abc import Iterator

from game.content.catalogue import Content
from game.content.heirs import HEIRS


def shapes(content: Content) -> Iterator[str]:
    if content.legacies.keys() != content.skills.keys():
        yield "legacies.toml: there must be one for each skill, under the skill's id"
    common = [trait for trait in content.traits.values() if not trait.deed]
    if sum(not trait.is_flaw for trait in common) < HEIRS:
        yield f"traits.toml: {HEIRS} gifts must need no deed"
    if len({trait.about for trait in common if trait.is_flaw}) <= HEIRS:
        yield f"traits.toml: flaws about {HEIRS + 1} different things must need no deed"
