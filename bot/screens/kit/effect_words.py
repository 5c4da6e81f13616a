"""Every effect in words, from its figures. No table describes its own."""

from collections.abc import Callable, Iterator

from bot.screens.kit import words
from game.content import Content
from game.content.effects import Amount, Amounts, Deal, Effects
from game.content.modifiers import RATES
from game.durations import spell
from game.in_force import factor_at
from game.systems.effects.deals import Terms
from game.units import SOULS, WHOLE, scaled

_FACTORS = {
    "toughness": "wall of {name} lasts {factor} as long",
    "yields": "digging yields {factor} the {name}",
    "forage": "a shift gathers {factor} the {name}",
    "batches": "a batch makes {factor} the {name}",
    "pace": "{factor} the speed and fuel use of {name}",
    "output": "{factor} the output from {name}",
}
_FURTHER = {  # Straight after a clause of the same kind.
    "toughness": "of {name} {factor} as long",
    "yields": "{factor} the {name}",
    "forage": "{factor} the {name}",
    "batches": "{factor} the {name}",
}
_STOPPED = {
    "yields": "digging yields no {name}",
    "forage": "no {name} can be gathered",
    "batches": "a batch makes no {name}",
    "pace": "no work from {name}",
    "output": "no output from {name}",
}


def lasting(content: Content, effects: Effects, strength: int = WHOLE) -> str:
    """`+4% dig speed, the Maw does not bite`."""
    return ", ".join(clauses(content, effects, strength))


def clauses(content: Content, effects: Effects, strength: int = WHOLE) -> Iterator[str]:
    if (bite := factor_at(effects.bite, strength)) != WHOLE:
        yield f"the Maw bites {_factor(bite)} as hard" if bite else "the Maw does not bite"
    yield from (content.words.switches[switch] for switch in effects.switches)
    for kind, factors in effects.factors.items():
        alike: dict[int, list[str]] = {}
        for key, factor in factors.items():
            name = content.words.groups.get(key) or words.name(content, key)
            alike.setdefault(factor_at(factor, strength), []).append(name)
        opening = _FACTORS[kind]
        for factor, names in alike.items():
            wording = opening if factor else _STOPPED.get(kind, _FACTORS[kind])
            opening = _FURTHER.get(kind, opening) if factor else _FACTORS[kind]
            yield wording.format(name=words.series(names, "or"), factor=_factor(factor))
    for stat, change in effects.stats.items():
        size = abs(change * strength // WHOLE)
        figure = words.percent(size) if stat in RATES else f"{size:,}"
        yield f"{'+' if change > 0 else '−'}{figure} {content.words.stats[stat]}"
    if effects.rot:
        yield f"rot takes {_amount(content, SOULS, effects.rot)} each day"
    for daily in effects.at_dawn:
        yield f"each dawn: {deal(content, daily, strength=strength)}"


def deal(content: Content, given: Deal, pace: int = 1, strength: int = WHOLE) -> str:
    """As the table has it, for any run: `2 water a soul → ice wall worth 50% of a day's bite`."""

    def listed(amounts: Amounts, share: int = WHOLE) -> str:
        return ", ".join(_amount(content, good, amount, share) for good, amount in amounts.items())

    wall = [
        f"{words.name(content, key)} wall worth {words.percent(scaled(share, strength))} "
        "of a day's bite"
        for key, share in given.wall.items()
    ]
    price = [listed(given.costs), listed(given.takes), _shifts(given)]
    brings = [listed(given.gives, strength), *wall, *deeds(content, given, strength, pace)]
    repeats = given.times.per_soul or given.times.flat > 1
    trade = _trade(price, brings) if given.takes or any(brings) else words.series(price)
    return f"{trade} (up to {_amount(content, 'times', given.times)})" if repeats else trade


def brings(content: Content, offered: Terms, pace: int) -> str:
    wall = [f"{hp:,} HP of {words.name(content, key)} wall" for key, hp in offered.wall_hp.items()]
    done = deeds(content, offered.deal, offered.strength, pace)
    return ", ".join(filter(None, [words.goods(content, offered.gives), *wall, *done]))


def _trade(price: list[str], brings: list[str]) -> str:
    paid, got = (", ".join(filter(None, side)) for side in (price, brings))
    if paid and got:
        return f"{paid} → {got}"
    return f"lose {paid}" if paid else got


def _shifts(given: Deal) -> str:
    return words.count(given.shifts, "shift") if given.shifts else ""


def deeds(content: Content, given: Deal, strength: int, pace: int) -> Iterator[str]:
    """All that it does besides goods and wall."""
    wordings: list[tuple[int, Callable[[int], str]]] = [
        (given.rests, lambda n: f"{words.count(n, 'shift')} regained"),
        (given.digs_seconds, lambda n: f"{spell(n // pace)} of digging done at once"),
        (given.drives_off_seconds, lambda n: f"the Maw draws off for {spell(n // pace)}"),
        (given.forgets, _forgetting),
        (given.holds_back, _holding_back),
    ]
    for figure, wording in wordings:
        if figure:
            yield wording(scaled(figure, strength))
    if given.faces:
        name = content.words.groups.get(given.faces) or words.name(content, given.faces)
        yield f"the wall's {name} is moved to the outside"
    if given.begins:
        condition = content.conditions[given.begins]
        length = f"for {words.count(given.days, 'dawn')}" if given.days else "for good"
        does, wait = lasting(content, condition.effects, strength), given.after_days
        if wait:
            yield f"{condition.name} {length}, starting in {words.count(wait, 'dawn')} ({does})"
        else:
            yield f"{condition.name} {length} ({does})"


def _forgetting(share: int) -> str:
    part = "all" if share >= WHOLE else f"{words.percent(share)} of what"
    return f"the Maw forgets {part} it has learned"


def _holding_back(share: int) -> str:
    verb = "loses" if share > 0 else "gains"
    return f"the bite {verb} {words.percent(abs(share))} of a day's growth for good"


def _amount(content: Content, good: str, amount: Amount, strength: int = WHOLE) -> str:
    name = words.name(content, good)
    flat, per_soul, of_held, lots = (
        scaled(part, strength)
        for part in (amount.flat, amount.per_soul, amount.of_held, amount.lots)
    )
    by_souls = (
        f"{words.percent(per_soul)} of the village"
        if good == SOULS
        else f"{per_soul / WHOLE:g} {name} a soul"
    )
    parts = (
        (flat, words.amount(content, good, flat)),
        (per_soul, by_souls),
        (of_held, f"{words.percent(of_held)} of your {name}"),
        (lots, f"{lots / WHOLE:g} {'lot' if lots == WHOLE else 'lots'} of {name}"),
    )
    return " plus ".join(text for figure, text in parts if figure)


def _factor(permille: int) -> str:
    return f"{permille / WHOLE:g}×"
