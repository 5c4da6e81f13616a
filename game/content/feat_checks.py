"""What feats and perks must promise."""

from collections import Counter
from collections.abc import Iterator

from game.content.catalogue import Content


def shapes(content: Content) -> Iterator[str]:
    if sorted(feat.calling for feat in content.feats.values()) != sorted(content.callings):
        yield "feats.toml: each calling must have exactly one feat"
    rows = [(f"feats.toml: {key}", [feat.deal], feat.then) for key, feat in content.feats.items()]
    rows += [(f"perks.toml: {key}", [], perk.then) for key, perk in content.perks.items()]
    for where, first, then in rows:
        if any(deal.costs or deal.shifts for deal in then):
            yield f"{where}: what follows a feat must have no price"
        if any(deal.begins and not (deal.days and deal.after_days) for deal in [*first, *then]):
            yield f"{where}: a feat's condition needs days and after_days, so that no hour is best"
    offered = Counter((perk.skill, perk.node) for perk in content.perks.values())
    for key, perk in content.perks.items():
        if perk.then and perk.node <= content.rules.skills.foreign_nodes:
            yield f"perks.toml: {key}: only a level past skills.foreign_nodes may reshape a feat"
        if offered[perk.skill, perk.node] < 2:
            yield f"perks.toml: {key}: no other perk stands at this level, so it is no choice"
