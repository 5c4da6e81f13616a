"""Describes any effect in words, from its figures, so that a description is never out of date.

`Effects` last while their source (a perk, a relic, an omen) does. A `Deal` is a one-off exchange: a
price, and what it brings. `strength` scales either, in permille (`WHOLE` is 100%). The parameter
`pace` is game seconds per real second. A soul is a villager, a shift is one unit of hand work, the
bite is the wall that the Maw eats in a day, and a lot is an amount of a good that grows by the day.
"""

from collections.abc import Callable, Iterator
from dataclasses import fields

from bot.screens.kit import words
from game.active_effects import factor_at
from game.content import Content
from game.content.effects import Amount, Amounts, Deal, Effects
from game.content.modifiers import RATES
from game.durations import duration_text
from game.systems.effects.deals import Terms
from game.units import SOULS, WHOLE, scaled

_FACTORS = {  # The clause for each table of multipliers in `Effects`. Here "pace" is machine speed.
    "toughness": "wall of {name} lasts {factor} as long",
    "yields": "digging yields {factor} the {name}",
    "forage": "a shift gathers {factor} the {name}",
    "batches": "a batch makes {factor} the {name}",
    "pace": "{factor} the speed and fuel use of {name}",
    "output": "{factor} the output from {name}",
}
_FACTORS_CONTINUED = {  # The shorter form, used straight after a clause of the same kind.
    "toughness": "of {name} {factor} as long",
    "yields": "{factor} the {name}",
    "forage": "{factor} the {name}",
    "batches": "{factor} the {name}",
}
_FACTORS_AT_ZERO = {
    "yields": "digging yields no {name}",
    "forage": "no {name} can be gathered",
    "batches": "a batch makes no {name}",
    "pace": "no work from {name}",
    "output": "no output from {name}",
}

# The fields that this file describes. Any other would be missing from the text without an error,
# so `_check_every_field_is_worded` stops the import. Stats and switches are worded in words.toml,
# which is checked as it loads.
_WORDED_FACTORS = _FACTORS.keys() & Effects().factors  # A table must be listed in both.
_WORDED_FIELDS: dict[type, set[str]] = {
    Amount: {"flat", "per_soul", "of_held", "lots"},
    Deal: {
        *("costs", "shifts", "takes", "gives", "wall", "times", "rests", "digs_seconds"),
        *("drives_off_seconds", "forgets", "bite_setback", "begins", "days", "after_days"),
    },
    Effects: {"stats", *_WORDED_FACTORS, "bite", "switches", "rot", "at_dawn"},
}


def _check_every_field_is_worded() -> None:
    for record, worded in _WORDED_FIELDS.items():
        for field in fields(record):
            if field.init and field.name not in worded:
                raise NotImplementedError(
                    f"{record.__name__}.{field.name} has no wording. Describe it in "
                    "bot/screens/kit/effect_words.py, and list it there in _WORDED_FIELDS (or, for "
                    "a table of factors, in _FACTORS and in Effects.factors)."
                )


_check_every_field_is_worded()


def describe(content: Content, effects: Effects, strength: int = WHOLE) -> str:
    """Describe lasting effects: `+4% dig speed, the Maw does not bite`."""
    return ", ".join(_clauses(content, effects, strength))


def _clauses(content: Content, effects: Effects, strength: int) -> Iterator[str]:
    if (bite := factor_at(effects.bite, strength)) != WHOLE:
        yield f"the Maw bites {_factor_text(bite)} as hard" if bite else "the Maw does not bite"
    yield from (content.words.switches[switch] for switch in effects.switches)
    for kind, factors in effects.factors.items():
        names_by_factor: dict[int, list[str]] = {}
        for key, factor in factors.items():
            name = content.words.groups.get(key) or words.name(content, key)
            names_by_factor.setdefault(factor_at(factor, strength), []).append(name)
        wording = _FACTORS[kind]  # The template for the next factor that is not zero.
        for factor, names in names_by_factor.items():
            template = wording if factor else _FACTORS_AT_ZERO.get(kind, _FACTORS[kind])
            wording = _FACTORS_CONTINUED.get(kind, wording) if factor else _FACTORS[kind]
            yield template.format(name=words.series(names, "or"), factor=_factor_text(factor))
    for stat, change in effects.stats.items():
        size = abs(change * strength // WHOLE)
        figure = words.percent(size) if stat in RATES else f"{size:,}"
        yield f"{'+' if change > 0 else '−'}{figure} {content.words.stats[stat]}"
    if effects.rot:
        yield f"rot takes {_amount_text(content, SOULS, effects.rot)} each day"
    for daily in effects.at_dawn:
        yield f"each dawn: {describe_deal(content, daily, strength=strength)}"


def describe_deal(content: Content, deal: Deal, pace: int = 1, strength: int = WHOLE) -> str:
    """Describe a deal in general, for no particular run: `2 water a soul → 1 ice`."""
    wall = [
        f"{words.name(content, key)} wall worth {words.percent(scaled(share, strength))} "
        "of a day's bite"
        for key, share in deal.wall.items()
    ]
    shifts = words.count(deal.shifts, "shift") if deal.shifts else ""
    price = [_amounts_text(content, deal.costs), _amounts_text(content, deal.takes), shifts]
    goods = _amounts_text(content, deal.gives, strength)
    gains = [goods, *wall, *other_effects(content, deal, strength, pace)]
    text = _exchange_text(price, gains) if deal.takes or any(gains) else words.series(price)
    repeats = deal.times.per_soul or deal.times.flat > 1
    return f"{text} (up to {_amount_text(content, 'times', deal.times)})" if repeats else text


def describe_gains(content: Content, terms: Terms, pace: int) -> str:
    """Describe what a deal brings, given its `Terms`: its figures in one run, today."""
    wall = [f"{hp:,} HP of {words.name(content, key)} wall" for key, hp in terms.wall_hp.items()]
    others = other_effects(content, terms.deal, terms.strength, pace)
    return ", ".join(filter(None, [words.goods(content, terms.gives), *wall, *others]))


def _exchange_text(price: list[str], gains: list[str]) -> str:
    paid, gained = (", ".join(filter(None, side)) for side in (price, gains))
    if paid and gained:
        return f"{paid} → {gained}"
    return f"lose {paid}" if paid else gained


def other_effects(content: Content, deal: Deal, strength: int, pace: int) -> Iterator[str]:
    """Yield a clause for each thing that a deal does besides moving goods and raising wall."""
    wordings: list[tuple[int, Callable[[int], str]]] = [
        (deal.rests, lambda n: f"{words.count(n, 'shift')} regained"),
        (deal.digs_seconds, lambda n: f"{duration_text(n // pace)} of digging done at once"),
        (deal.drives_off_seconds, lambda n: f"the Maw draws off for {duration_text(n // pace)}"),
        (deal.forgets, _forgetting_text),
        (deal.bite_setback, _growth_setback_text),
    ]
    for figure, wording in wordings:
        if figure:
            yield wording(scaled(figure, strength))
    if deal.begins:
        condition = content.conditions[deal.begins]
        length = f"for {words.count(deal.days, 'dawn')}" if deal.days else "for good"
        start = f", starting in {words.count(deal.after_days, 'dawn')}" if deal.after_days else ""
        yield f"{condition.name} {length}{start} ({describe(content, condition.effects, strength)})"


def _forgetting_text(share: int) -> str:
    part = "all" if share >= WHOLE else f"{words.percent(share)} of what"
    return f"the Maw forgets {part} it has learned"


def _growth_setback_text(share: int) -> str:
    verb = "loses" if share > 0 else "gains"
    return f"the bite {verb} {words.percent(abs(share))} of a day's growth for good"


def _amounts_text(content: Content, amounts: Amounts, strength: int = WHOLE) -> str:
    return ", ".join(_amount_text(content, good, each, strength) for good, each in amounts.items())


def _amount_text(content: Content, good: str, amount: Amount, strength: int = WHOLE) -> str:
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


def _factor_text(permille: int) -> str:
    return f"{permille / WHOLE:g}×"
