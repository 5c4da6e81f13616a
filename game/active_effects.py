"""Lists the effects that are active in a run, and combines them into one `Modifiers`.

An effect changes a rule, such as the speed of digging. Perks, buildings, relics, the current omen
(a timed event) and many other things have them. `WHOLE` is 100%, in permille.
"""

from collections.abc import Iterable
from functools import lru_cache

from game.content import Content, table_index
from game.content.effects import Effects
from game.content.modifiers import RATES, Modifiers
from game.state.save import Save
from game.units import WHOLE, scaled

Source = tuple[Effects, int]  # effects and their strength in permille: three wells are 3,000

_MIN_RATE = WHOLE // 10  # no penalty takes a rate below 10%


def sources(content: Content, save: Save) -> list[Source]:
    """Return every active set of effects. Add any new kind of source here."""
    run, worn = save.run, save.training.dawn_looks  # A change of outfit counts from the next day.
    worn = [*run.cosmetics_loadout.values()] if worn is None else worn
    found = [(content.rules.village.base, WHOLE)]
    found += [(content.skills[key].per_node, n * WHOLE) for key, n in save.training.nodes.items()]
    found += [(content.perks[key].effects, WHOLE) for key in save.training.perks]
    found += [(content.looks[key].effects, WHOLE) for key in worn]
    found += [(content.buildings[k].effects, m.count * WHOLE) for k, m in save.machines.items()]
    found += [(content.traits[key].effects, WHOLE) for key in run.traits]
    found += [(content.legacies[left.id].effects, left.strength) for left in run.legacies]
    found += [(content.challenges[key].effects, WHOLE) for key in run.challenges]
    if run.astrolabe_uses:
        found.append((content.rules.ritual.effects, run.astrolabe_uses * WHOLE))
    for key in save.relics.kept.values():
        found += [(content.relics[key].gift, WHOLE), (content.relics[key].price, WHOLE)]
    current = save.omens.current
    if current and current.day <= run.days_survived and not current.is_lifted:
        omen = content.omens[current.id]
        is_last = run.days_survived - current.day + 1 >= content.rules.omens.days
        today = omen.last_day if is_last and omen.last_day is not None else omen.effects
        found.append((today, WHOLE))
    for condition in save.conditions:
        if condition.from_day <= run.days_survived:
            found.append((content.conditions[condition.id].effects, condition.strength))
    return found


def combine(content: Content, active: Iterable[Source]) -> Modifiers:
    """Return the effects combined. The result is cached and shared, so never modify it.

    Factors multiply. `stats` are added in the order given, and each penalty stops at a floor.
    """
    return _combine_cached(content, tuple(active))


@lru_cache(maxsize=1024)
def _combine_cached(content: Content, active: tuple[Source, ...]) -> Modifiers:
    mods = Modifiers()
    for effects, strength in active:
        for stat, amount in effects.stats.items():
            setattr(mods, stat, getattr(mods, stat) + amount * strength // WHOLE)
            if amount < 0:
                floor = _MIN_RATE if stat in RATES else 0
                setattr(mods, stat, max(floor, getattr(mods, stat)))
        if effects.changes_rules:
            _apply_non_stat_effects(content, mods, effects, strength)
    _cap_relief(mods, content.rules.maw.max_relief)
    return mods


def _cap_relief(mods: Modifiers, most: int) -> None:
    """Weaken the daily deals that undo a share of the bite, so that their sum is at most `most`.

    A share keeps pace with the bite, so enough of them would hold the monster off for ever.
    """
    total = sum(scaled(deal.relief, strength) for deal, strength in mods.at_dawn)
    if total > most:
        mods.is_relief_capped = True
        mods.at_dawn = [
            (deal, strength * most // total if deal.relief else strength)
            for deal, strength in mods.at_dawn
        ]


def factor_at(factor: int, strength: int) -> int:
    """Return a factor scaled by a strength: at half strength it is half as far from 100%."""
    return max(0, WHOLE + scaled(factor - WHOLE, strength))


def _apply_non_stat_effects(
    content: Content, mods: Modifiers, effects: Effects, strength: int
) -> None:
    mods.bite = scaled(mods.bite, factor_at(effects.bite, strength))
    groups = table_index.groups(content)
    for kind, factors in effects.factors.items():
        combined: dict[str, int] = getattr(mods, kind)
        for name, factor in factors.items():
            for key in groups.get(name, (name,)):
                combined[key] = scaled(combined.get(key, WHOLE), factor_at(factor, strength))
    mods.switches.update(effects.switches)
    if effects.rot:
        mods.rot.append(effects.rot)
    mods.at_dawn += [(deal, strength) for deal in effects.at_dawn]
