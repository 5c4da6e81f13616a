"""Which effects hold in a run, and what they come to together."""

from collections.abc import Iterable
from functools import lru_cache

from game.content import Content, census
from game.content.effects import Effects
from game.content.modifiers import RATES, Modifiers
from game.state.save import Save
from game.units import WHOLE, scaled

Source = tuple[Effects, int]
"""Effects, and their strength in permille: three wells are 3,000."""

_LOWEST_RATE = WHOLE // 10


def sources(content: Content, save: Save) -> list[Source]:
    """A new kind of source is one more line here."""
    run, worn = save.run, save.training.dawn_looks
    worn = [*run.cosmetics_loadout.values()] if worn is None else worn
    found = [(content.rules.village.base, WHOLE)]
    found += [(content.skills[key].per_node, n * WHOLE) for key, n in save.training.nodes.items()]
    found += [(content.perks[key].effects, WHOLE) for key in save.training.perks]
    found += [(content.looks[key].effects, WHOLE) for key in worn]
    found += [(content.buildings[k].effects, m.count * WHOLE) for k, m in save.machines.items()]
    found += [(content.traits[key].effects, WHOLE) for key in run.traits]
    found += [(content.legacies[left.id].effects, left.strength) for left in run.legacies]
    found += [(content.challenges[key].effects, WHOLE) for key in run.challenges]
    for key in save.relics.kept.values():
        found += [(content.relics[key].gift, WHOLE), (content.relics[key].price, WHOLE)]
    if (trial := save.omens.trial) and trial.day <= run.days_survived:
        omen = content.omens[trial.id]
        is_last = run.days_survived - trial.day + 1 >= content.rules.omens.days
        today = omen.last_day if is_last and omen.last_day is not None else omen.effects
        if not omen.is_lifted_by(trial):
            found.append((today, WHOLE))
    for held in save.conditions:
        if held.from_day <= run.days_survived:
            found.append((content.conditions[held.id].effects, held.strength))
    return found


def combine(content: Content, in_force: Iterable[Source]) -> Modifiers:
    """Plain modifiers add up, and factors multiply, so what one source stops stays stopped.

    Each forecast of a visit meets the same few sets again, so the result is shared: never write it.
    """
    return _combined(content, tuple(in_force))


@lru_cache(maxsize=1024)
def _combined(content: Content, in_force: tuple[Source, ...]) -> Modifiers:
    mods = Modifiers()
    for effects, strength in in_force:
        for stat, amount in effects.stats.items():
            setattr(mods, stat, getattr(mods, stat) + amount * strength // WHOLE)
            if amount < 0:
                floor = _LOWEST_RATE if stat in RATES else 0
                setattr(mods, stat, max(floor, getattr(mods, stat)))
        if effects.changes_rules:
            _change_rules(content, mods, effects, strength)
    return mods


def factor_at(factor: int, strength: int) -> int:
    """At half strength a factor is half as far from 100%."""
    return max(0, WHOLE + scaled(factor - WHOLE, strength))


def _change_rules(content: Content, mods: Modifiers, effects: Effects, strength: int) -> None:
    mods.bite = scaled(mods.bite, factor_at(effects.bite, strength))
    groups = census.groups(content)
    for kind, factors in effects.factors.items():
        combined: dict[str, int] = getattr(mods, kind)
        for name, factor in factors.items():
            for key in groups.get(name, (name,)):
                combined[key] = scaled(combined.get(key, WHOLE), factor_at(factor, strength))
    mods.switches.update(effects.switches)
    if effects.rot:
        mods.rot.append(effects.rot)
    mods.at_dawn += [(deal, strength) for deal in effects.at_dawn]
