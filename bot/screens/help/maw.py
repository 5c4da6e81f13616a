"""The guide's page on the Maw and the wall."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import words


def paragraphs(of: Subject) -> Iterator[str]:
    content, rules = of.content, of.content.rules
    yield (
        "It crosses the open ground, chews the wall from the outside in, and then the gate "
        f"({rules.walls.gate_hp:,} HP). Through the gate, it takes the digger. Its bite grows "
        "every dawn, in the end faster than any village can build."
    )
    yield (
        f"It learns what it chews, and eats that up to {words.percent(rules.maw.most_familiar)} "
        "faster, so **mixed walls last longer**. The light of hand work draws a surge, one extra "
        "bite, which is announced ahead and never harms the gate."
    )
    blocks = sorted((m.wall_hp, m.name) for m in content.materials.values() if m.wall_hp)
    yield "**HP of a block, before any bonus:** " + words.dotted(
        *(f"{name} {hp:,}" for hp, name in blocks)
    )
    yield (
        "`/wall` raises it. A larger village can man a longer wall. On a full one, harder blocks "
        "push out much weaker ones, which are lost. Under **standing orders**, one of the elder's "
        "rewards, villagers raise wall from your stores each dawn, and the forecast counts on it."
    )
    yield (
        "**The threat** is how soon it would break in at today's bite: uneasy under "
        f"{of.span(rules.maw.uneasy_seconds)}, danger under {of.span(rules.maw.danger_seconds)}, "
        f"critical under {of.span(rules.maw.critical_seconds)}. Danger stops the village growing. "
        "A wall that is chewed but in no such danger is besieged."
    )
