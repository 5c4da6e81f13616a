"""What the rooms and the relics must promise."""

from collections.abc import Iterator

from game.content.catalogue import Content
from game.content.relics import OFFERED


def shapes(content: Content) -> Iterator[str]:
    if list(content.rooms) != list(content.strata)[1:]:
        yield "rooms.toml: each stratum but the first needs a room, under its id and in its order"
    for key, relic in content.relics.items():
        if not (relic.gift and relic.price):
            yield f"relics.toml: {key}: it needs both a gift and a price"
        if not relic.gift.changes_rules:
            yield f"relics.toml: {key}: its gift must be more than plain modifiers"
        if not relic.rooms[0] <= relic.rooms[1] <= len(content.rooms):
            yield f"relics.toml: {key}: rooms must be a first and a last, of {len(content.rooms)}"
        if key in content.materials or key in content.picks or key in content.buildings:
            yield f"relics.toml: {key}: a material, a pick or a building has this id"
    for number, key in enumerate(content.rooms, 1):
        suited = [one for one in content.relics.values() if one.suits(number) and not one.deed]
        # No line is offered one twice, and the first room may hold an heirloom as well.
        seen_above = min(OFFERED * (number - 1), sum(one.rooms[0] < number for one in suited))
        if len(suited) - seen_above - 1 < OFFERED:
            yield f"relics.toml: too few relics without a deed are left for the room of {key}"
