"""What the omens must promise: answers that can be given, and a bite that stays within bounds."""

from collections.abc import Iterator

from game.content import census
from game.content.catalogue import Content
from game.content.effect_checks import Reference
from game.content.effects import Effects, Switch
from game.content.world import Kind
from game.state.omens import Way
from game.units import FOOD, WATER, WHOLE


def references(content: Content) -> Iterator[Reference]:
    materials = content.materials
    countable = {
        Way.RAISED: {*Kind, census.WALLS, *(key for key in materials if materials[key].wall_hp)},
        Way.DUG: {*Kind, *(key for key in materials if materials[key].dig_seconds)},
        Way.GATHERED: {*content.forage},
        Way.CRAFTED: {*Kind, *content.recipes},
        Way.KEPT: {*Kind, *materials, FOOD, WATER},
    }
    for key, omen in content.omens.items():
        for way, answer in omen.answers.items():
            yield f"omens.toml: {key}", answer.of, countable.get(way, ())


def shapes(content: Content) -> Iterator[str]:
    rules, omens = content.rules.omens, content.omens
    if not rules.days < rules.every_days <= rules.first_day + rules.days:
        yield "rules.toml: omens: each trial, the first too, needs its days before the omen"
    if rules.late_day <= rules.first_day:
        yield "rules.toml: omens: late_day must come after first_day"
    always = [o for o in omens.values() if o.from_day <= rules.first_day and not o.until_day]
    if not any(omen.chance for omen in always):
        yield "omens.toml: one chance must be able to come on any day, as the first does"
    for key, omen in omens.items():
        for way, answer in omen.answers.items():
            is_deal = way is Way.OFFERED
            if is_deal != bool(answer.deal) or (not is_deal and (answer.waits or answer.lifts)):
                yield f"omens.toml: {key}: the offered answer has a deal, and no other does"
            if not answer.of and way not in (Way.OFFERED, Way.EXPLORED):
                yield f"omens.toml: {key}: the {way} answer must say what it is of"
        last = omen.effects if omen.last_day is None else omen.last_day
        swell = _swell(content, omen.effects) * (rules.days - 1) + _swell(content, last)
        if swell > rules.most_swollen * rules.days:
            yield f"omens.toml: {key}: it swells the bite by more than most_swollen"


def _swell(content: Content, effects: Effects) -> int:
    """On all fronts, and on whatever it makes softest."""
    west = content.rules.maw.west_share if Switch.WEST_FRONT in effects.switches else 0
    return effects.bite * (WHOLE + west) // max(1, min([WHOLE, *effects.toughness.values()]))
