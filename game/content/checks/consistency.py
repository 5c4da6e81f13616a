"""Checks that the entries of the content tables obey the game's design rules and fit together.

A deal is a one-off effect, which may have a price. A condition is a set of effects that a deal
starts for some days. In the messages, a deed is a requirement that unlocks something, and a chance
is a helpful omen (a timed event).
"""

from collections import Counter
from collections.abc import Iterator

from game.content import table_index
from game.content.catalogue import Content
from game.content.effects import Deal, Effects, Switch
from game.content.modifiers import STATS
from game.content.story import RELICS_OFFERED
from game.grid import DEPTH, STRATUM_ROWS
from game.state.siege import OmenWork
from game.units import WHOLE


def errors(content: Content) -> Iterator[str]:
    yield from _effect_errors(content)
    yield from _feat_and_perk_errors(content)
    yield from _heir_errors(content)
    yield from _omen_errors(content)
    yield from _relic_errors(content)
    yield from _tale_errors(content)
    if len(content.strata) * STRATUM_ROWS != DEPTH:
        yield f"strata.toml: the world has room for exactly {DEPTH // STRATUM_ROWS} strata"
    for key, ware in content.wares.items():
        if 0 not in ware.goods.values():
            yield f"wares.toml: {key}: one of its goods must begin on day 0"
    for name, rows in content.retired.items():
        for key in rows.keys() & table_index.tables(content).get(name, ()):
            yield f"retired.toml: {name}: {key}: {name}.toml still has this id"
    for key in content.discoveries.keys() & content.materials.keys():
        yield f"discoveries.toml: {key}: a material has this id"
    for key, building in content.buildings.items():
        parts = (building.load, building.load_seconds, building.tank)
        if (building.makes or any(parts)) and not all(parts):
            yield f"buildings.toml: {key}: a machine needs load, load_seconds and tank"
    if all(chamber.from_chamber > 1 for chamber in content.chambers.values()):
        yield "chambers.toml: one chamber must have from_chamber = 1"
    bits = [challenge.harrow_bit for challenge in content.challenges.values()]
    for key, challenge in content.challenges.items():
        if bits.count(challenge.harrow_bit) > 1:
            yield f"challenges.toml: {key}: another challenge has this harrow_bit"


def _effect_errors(content: Content) -> Iterator[str]:
    for stat in sorted(STATS - content.words.stats.keys()):
        yield f"words.toml: stats: add the wording of Modifiers.{stat} as {stat!r}"
    for switch in Switch:
        if switch not in content.words.switches:
            yield f"words.toml: switches: add the wording of Switch.{switch.name} as '{switch}'"
    for name in table_index.groups(content).keys() & {*content.materials, *content.buildings}:
        yield f"materials.toml or buildings.toml: {name}: a group has this id"
    for where, effects in table_index.find_all(content, Effects):
        if 0 in effects.toughness.values():
            yield f"{where}: a toughness must be above zero"
        if any(deal.shifts for deal in effects.at_dawn):
            yield f"{where}: a dawn must not spend the player's shifts"
    for where, deal in table_index.find_all(content, Deal):
        if (deal.days or deal.after_days) and not deal.begins:
            yield f"{where}: days are for a condition that the deal begins"
        if deal.times.of_held or deal.times.lots:
            yield f"{where}: times may be flat or per_soul"


def _feat_and_perk_errors(content: Content) -> Iterator[str]:
    if sorted(feat.calling for feat in content.feats.values()) != sorted(content.callings):
        yield "feats.toml: each calling must have exactly one feat"
    rows = [(f"feats.toml: {key}", [feat.deal], feat.then) for key, feat in content.feats.items()]
    rows += [(f"perks.toml: {key}", [], perk.then) for key, perk in content.perks.items()]
    for where, first, then in rows:
        if any(_has_price(deal) for deal in then):
            yield f"{where}: what follows a feat must have no price"
        if any(deal.begins and not (deal.days and deal.after_days) for deal in [*first, *then]):
            yield f"{where}: a feat's condition needs days and after_days, so that no hour is best"
    per_level = Counter((perk.skill, perk.node) for perk in content.perks.values())
    for key, perk in content.perks.items():
        if perk.then and perk.node <= content.rules.skills.foreign_nodes:
            yield f"perks.toml: {key}: only a level past skills.foreign_nodes may reshape a feat"
        if per_level[perk.skill, perk.node] < 2:
            yield f"perks.toml: {key}: no other perk stands at this level, so it is no choice"


def _heir_errors(content: Content) -> Iterator[str]:
    if content.legacies.keys() != content.skills.keys():
        yield "legacies.toml: there must be one for each skill, under the skill's id"


def _omen_errors(content: Content) -> Iterator[str]:
    rules, omens = content.rules.omens, content.omens
    if not rules.days < rules.every_days <= rules.first_day + rules.days:
        yield "rules.toml: omens: each omen, the first too, needs its days of notice"
    if rules.late_day <= rules.first_day:
        yield "rules.toml: omens: late_day must come after first_day"
    any_day = [o for o in omens.values() if o.from_day <= rules.first_day and not o.until_day]
    if not any(omen.is_helpful for omen in any_day):
        yield "omens.toml: one chance must be able to come on any day, as the first does"
    for key, omen in omens.items():
        for reward, answer in omen.answers.items():
            is_deal = answer.work is OmenWork.OFFERED
            if is_deal != bool(answer.deal) or (answer.lifts and not is_deal):
                yield f"omens.toml: {key}: an offered answer has a deal, and no other does"
            if not (answer.of or is_deal):
                yield f"omens.toml: {key}: the {reward} answer must say what it is of"
        last = omen.effects if omen.last_day is None else omen.last_day
        total = _worst_bite(content, omen.effects) * (rules.days - 1) + _worst_bite(content, last)
        if total > rules.max_mean_bite * rules.days:
            yield f"omens.toml: {key}: it swells the bite by more than max_mean_bite"


def _worst_bite(content: Content, effects: Effects) -> int:
    """Return the monster's damage in permille of normal, on all fronts and the softest wall."""
    west = content.rules.maw.west_share if Switch.WEST_FRONT in effects.switches else 0
    return effects.bite * (WHOLE + west) // max(1, min([WHOLE, *effects.toughness.values()]))


def _relic_errors(content: Content) -> Iterator[str]:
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
        eligible = [
            one
            for one in content.relics.values()
            if one.can_be_in_room(number) and not one.unlocked_by
        ]
        # A run is never offered a relic twice. The `- 1` allows for one left by an earlier run.
        eligible_earlier = sum(one.rooms[0] < number for one in eligible)
        offered_earlier = min(RELICS_OFFERED * (number - 1), eligible_earlier)
        if len(eligible) - offered_earlier - 1 < RELICS_OFFERED:
            yield f"relics.toml: too few relics without a deed are left for the room of {key}"


def _tale_errors(content: Content) -> Iterator[str]:
    for key, scene in content.tales.items():
        if all(_has_price(answer.deal) for answer in scene.answers.values()):
            yield f"tales/: {key}: one answer must cost nothing"
    for key, answer in content.answers.items():
        if bool(answer.later) != bool(answer.after_days):
            yield f"tales/: {key}: later and after_days go together"
        if answer.after_days > content.rules.time.near_days // 2:
            yield f"tales/: {key}: what comes later must be well within the forecast"
        if any(_has_price(outcome.deal) for outcome in answer.later):
            yield f"tales/: {key}: what comes later may take, but cannot wait to be paid"
    for key, passage in content.passages.items():
        deal = passage.deal
        amounts = [*deal.costs.values(), *deal.takes.values(), *deal.gives.values()]
        if deal.wall or any(amount.per_soul or amount.of_held for amount in amounts):
            yield f"tales/: {key}: its figures would move while the scene waits; count in lots"


def _has_price(deal: Deal) -> bool:
    return bool(deal.costs or deal.shifts)
