"""Works out what each generation of diggers (the player's characters) achieved in a run.

The save records the run's totals at each death, so a digger's share is the difference between two.
"""

from dataclasses import dataclass, replace

from game.core import Game
from game.state.run import Ancestor, Cause, LeftLegacy, Loadout, name_or_number
from game.systems.digger import heirs


@dataclass(frozen=True, slots=True)
class Generation:
    """One digger's share of the run. An old save may lack `tiles`, `rituals` and `cosmetics`."""

    name: str
    gen: int  # the generation, from 1
    days: int  # game days served
    depth: int  # metres by which they deepened the mine
    tiles: int | None  # dug
    rituals: int | None
    cosmetics: Loadout | None
    calling: str  # the id of their character class
    cause: Cause  # why their time ended
    predecessor: str  # the previous digger's name
    relation: str  # how they relate to the predecessor; empty for the first digger
    living: bool
    last_day: int  # the run's day on which their time ended, or today
    traits: list[str]
    legacy: LeftLegacy | None  # the lasting bonus that they left, if they retired


def count(game: Game) -> int:
    return len(game.save.lineage) + 1


def generations(game: Game, start: int = 0, stop: int | None = None) -> list[Generation]:
    """Return a slice of the generations, oldest first. The last is the current digger."""
    rows = []
    for index in range(count(game))[start:stop]:
        own = _snapshot(game, index)
        before = _snapshot(game, index - 1) if index else Ancestor(gen=1, tiles=0, rituals=0)
        rows.append(
            Generation(
                name=name_or_number(own.name, own.gen),
                gen=own.gen,
                days=max(0, own.days - before.days),
                depth=max(0, own.depth - before.depth),
                tiles=_difference(own.tiles, before.tiles),
                rituals=_difference(own.rituals, before.rituals),
                cosmetics=own.cosmetics,
                calling=own.calling,
                cause=own.cause,
                predecessor=name_or_number(before.name, before.gen) if index else "",
                relation=before.successor_relation,
                living=index == len(game.save.lineage) and not game.run.is_dead,
                last_day=own.days,
                traits=own.traits,
                legacy=own.legacy,
            )
        )
    return rows


def _difference(later: int | None, earlier: int | None) -> int | None:
    return None if later is None or earlier is None else max(0, later - earlier)


def _snapshot(game: Game, index: int) -> Ancestor:
    if index < len(game.save.lineage):
        return _backfilled(game, game.save.lineage[index])
    return current_digger(game)


def current_digger(game: Game) -> Ancestor:
    """Return the current digger's record. A dead one has the outfit and calling they died in."""
    run, look = game.run, game.run.death_look
    return Ancestor(
        name=run.digger_name,
        gen=run.generation,
        days=run.days_survived,
        depth=run.depth_reached,
        tiles=run.blocks_mined,
        rituals=run.astrolabe_uses,
        cosmetics=look.cosmetics if look else dict(run.cosmetics_loadout),
        calling=look.calling if look else run.calling,
        cause=run.cause_of_death,
        traits=list(run.traits),
        legacy=heirs.earned_legacy(game) if run.cause_of_death is Cause.RETIRED else None,
    )


def _backfilled(game: Game, entry: Ancestor) -> Ancestor:
    """Fill in what an old entry lacks from its row in the player's high scores, if it has one."""
    if None not in (entry.tiles, entry.rituals, entry.cosmetics):
        return entry
    for row in game.profile.top_runs:
        if (row.run_uuid, row.gen) == (game.run.run_uuid, entry.gen):
            return replace(
                entry,
                tiles=row.blocks if entry.tiles is None else entry.tiles,
                rituals=row.astrolabe_uses if entry.rituals is None else entry.rituals,
                cosmetics=row.cosmetics if entry.cosmetics is None else entry.cosmetics,
                calling=entry.calling or row.calling,
            )
    return entry
