"""Skills: earning XP, gaining levels (`nodes` in saves and tables) and choosing perks.

Some levels offer a choice of one perk. The calling is the digger's class: its own skill gains XP
faster and has a higher maximum level.
"""

from bisect import bisect_right

from game.content.progression import Measure, Requirement
from game.core import Game
from game.lookup import resolve
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.units import scaled


def calling_skill(game: Game) -> str | None:
    return game.content.callings[game.run.calling].skill if game.run.calling else None


def max_level(game: Game, skill: str) -> int:
    rules = game.rules.skills
    return len(rules.node_xp) if skill == calling_skill(game) else rules.foreign_nodes


def level(game: Game, skill: str) -> int:
    return game.save.training.nodes.get(skill, 0)


def _max_xp(game: Game, skill: str) -> int:
    return game.rules.skills.node_xp[max_level(game, skill) - 1]


def earn(game: Game, skill: str, xp: int) -> None:
    if xp:
        earned, work = game.run.skills, game.run.work  # `work` is this digger's own, uncapped XP.
        work[skill] = work.get(skill, 0) + xp
        xp *= game.rules.skills.home_factor if skill == calling_skill(game) else 1
        earned[skill] = min(earned.get(skill, 0) + xp, _max_xp(game, skill))


def material_xp(game: Game, material: str, xp_per_gold: int) -> int:
    """Return the XP for one unit of a material, by its value in gold. Other ids give zero."""
    entry = game.content.materials.get(material)
    return scaled(entry.value, xp_per_gold) if entry else 0


def apply_level_ups(game: Game) -> None:
    """Turn XP into levels. Levels change rates, so this runs only at dawn or in an action."""
    nodes, thresholds = game.save.training.nodes, game.rules.skills.node_xp
    for skill in game.content.skills:
        reached = bisect_right(thresholds, game.run.skills.get(skill, 0))
        if reached > nodes.get(skill, 0):
            nodes[skill] = reached
            game.emit(EventKind.NODE_LEARNED, skill, reached)
            game.refresh_modifiers()


def set_class_id(game: Game, calling: str) -> None:
    """Set the calling. The published design fixes this name, and `seed_champion_headstart`."""
    game.run.calling = calling


def seed_champion_headstart(game: Game) -> None:
    """Raise the calling's own skill to at least its first level."""
    if skill := calling_skill(game):
        game.run.skills[skill] = max(game.run.skills.get(skill, 0), game.rules.skills.node_xp[0])
        apply_level_ups(game)


def inherit(game: Game) -> None:
    """For a successor, keep a share of each skill's XP, and drop the perks now out of reach."""
    rules, training, perks = game.rules.skills, game.save.training, game.content.perks
    for skill, xp in game.run.skills.items():
        kept = game.run.skills[skill] = scaled(min(xp, _max_xp(game, skill)), rules.inherit_factor)
        training.nodes[skill] = bisect_right(rules.node_xp, kept)
    training.perks = [k for k in training.perks if perks[k].node <= level(game, perks[k].skill)]
    game.refresh_modifiers()


def open_perks(game: Game) -> list[str]:
    """Return the perks that can be chosen now."""
    perks, nodes = game.content.perks, game.save.training.nodes
    taken = {(perks[key].skill, perks[key].node) for key in game.save.training.perks}
    return [
        key
        for key, perk in perks.items()
        if perk.node <= nodes.get(perk.skill, 0) and (perk.skill, perk.node) not in taken
    ]


def offered_perks(game: Game) -> list[str]:
    """Return the open perks for /status: none in the first days, unless an update reset them."""
    is_introduced = game.run.days_survived >= game.rules.skills.introduced_on_day
    return open_perks(game) if is_introduced or game.save.training.perks_returned else []


def next_perk_choice(game: Game) -> list[str]:
    """Return the open perks that share the skill and level of the first one."""
    perks, keys = game.content.perks, open_perks(game)
    levels = [(perks[key].skill, perks[key].node) for key in keys]
    return [key for key, pair in zip(keys, levels, strict=True) if pair == levels[0]]


def choose_perk(game: Game, name: str) -> str:
    game.require_active()
    perks = game.content.perks
    key = resolve(name, perks)
    skill, needed = perks[key].skill, perks[key].node
    if level(game, skill) < needed:
        requirement = Requirement(measure=Measure.NODE, of=skill, at_least=needed)
        raise Refusal(Reason.LOCKED, key, have=level(game, skill), requirement=requirement)
    for taken in game.save.training.perks:
        if (perks[taken].skill, perks[taken].node) == (skill, needed):
            raise Refusal(Reason.PERK_TAKEN, taken)
    game.save.training.perks.append(key)
    if not open_perks(game):
        game.save.training.perks_returned = False
    game.refresh_modifiers()
    return key
