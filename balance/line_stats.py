"""Plays one scripted game until it ends or its player stops, and records its statistics.

A game (a "line") follows one family, in which each character who dies or retires has an heir. Souls
are villagers. Days are game days of six hours, unless they are called real.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from balance.playthrough import (
    CHOICE_PRESSES,
    CHORE_PRESSES,
    REAL_CHOICES,
    REAL_DAY,
    Player,
    Playthrough,
)
from game.content import Content
from game.core import Game
from game.grid import STRATUM_ROWS
from game.lifecycle import hollow
from game.systems import scale
from game.systems.digger import feats, heirs, skills
from game.systems.mine import picks, rooms
from game.systems.refuge import halls
from game.units import DAY, WHOLE

LOT_DAY = 50  # the day on which a reward's worth is first measured


class Visit(NamedTuple):
    """The presses of one visit. Only the casual player counts them."""

    choices: int
    chores: int


@dataclass(slots=True)
class LineStats:
    days: int = 0
    real_seconds: int = 0
    deaths: list[int] = field(default_factory=list)  # game seconds since the clock started
    souls_saved: int = 0  # evacuated to the refuge, an underground shelter
    pick_tier: int = 0  # of the pickaxe held at the end; zero for bare hands
    visits: list[Visit] = field(default_factory=list)
    omens: list[tuple[int, str, int]] = field(default_factory=list)  # real seconds, omen, score
    lively_days: set[int] = field(default_factory=set)  # real days with a choice or something new
    days_before_refuge: int = 0  # real days until the first villager is evacuated
    introduced_on: dict[str, int] = field(default_factory=dict)  # by game system, a real day
    lot_days: float = 0  # how long one lot of blocks holds off the bite, on `LOT_DAY`
    lot_days_at_end: float = 0
    history: list[tuple[int, int]] = field(default_factory=list)  # depth and souls, by day


def play_out(player: Player, seed: int, content: Content) -> LineStats:
    play = Playthrough(player, seed, content)
    stats = LineStats(lively_days={0})  # The first day has the choice of a calling.
    game, run = play.game, play.game.run
    known = _things_met(game)
    while not (play.is_over or player.should_stop(play)):
        play.stay_away()
        _record_death(game, stats)
        if not (play.is_over or player.should_stop(play)):
            _record_visit(play, known, stats)
            _record_death(game, stats)
        newly_scored = game.save.omens.met[len(stats.omens) :]
        stats.omens += [(play.now, met.id, met.score) for met in newly_scored]
        if run.days_survived >= LOT_DAY and not stats.lot_days:
            stats.lot_days = _days_bought_by_a_lot(game)
    stats.days, stats.real_seconds = run.days_survived, play.now
    stats.souls_saved, stats.pick_tier = run.souls_saved, picks.tier(game)
    stats.lot_days_at_end = _days_bought_by_a_lot(game)
    stats.history = [(depth, souls) for _, depth, _, souls, _ in run.history]
    return stats


def _record_visit(play: Playthrough, known: set[str], stats: LineStats) -> None:
    """Make a visit, and record it. What it met for the first time is added to `known`."""
    game, real_day = play.game, play.now // REAL_DAY
    play.notes[CHOICE_PRESSES] = play.notes[CHORE_PRESSES] = play.notes[REAL_CHOICES] = 0
    play.visit()
    stats.visits.append(Visit(play.notes[CHOICE_PRESSES], play.notes[CHORE_PRESSES]))
    new = _things_met(game) - known
    known |= new
    if new or play.notes[REAL_CHOICES]:
        stats.lively_days.add(real_day)
    if not game.save.refuge.first_day:
        stats.days_before_refuge = real_day
    stats.introduced_on = dict.fromkeys(_introduced_systems(game), real_day) | stats.introduced_on


def _record_death(game: Game, stats: LineStats) -> None:
    """Record the character's death, unless they are alive or it is already recorded."""
    if game.run.is_dead and len(stats.deaths) < game.run.generation - game.run.retirements:
        stats.deaths.append(game.run.days_survived * DAY + game.save.clock.day_seconds)


def _days_bought_by_a_lot(game: Game) -> float:
    block, count = scale.of_ware(game.content, game.run.days_survived, "blocks", WHOLE)
    return count * game.content.materials[block].wall_hp / game.save.maw.bite


def _things_met(game: Game) -> set[str]:
    """Return the strata reached, and each kind of building and discovery that the run has had."""
    strata = list(game.content.strata)[: game.run.depth_reached // STRATUM_ROWS + 1]
    return {*strata, *game.run.machines_built, *game.run.discovery_types_found}


def _introduced_systems(game: Game) -> set[str]:
    """Return the game's systems that the /status screen has introduced and now mentions."""
    save, rules, day = game.save, game.rules, game.run.days_survived
    is_shown = {
        "perks": skills.offered_perks(game) or save.training.perks,
        "omens": day >= rules.omens.introduced_on_day and save.omens.current,
        "tales": save.council.told,
        "hollow": day >= rules.hollow.introduced_on_day and hollow.is_open(game),
        "feat": feats.is_ready(game),
        "relics": rooms.openable_room(game) or save.relics.offers,
        "refuge": day >= rules.refuge.introduced_on_day and halls.is_open(game),
        "handing on": heirs.days_served(game) >= rules.handing_on.countdown_from_days,
    }
    return {name for name, shown in is_shown.items() if shown}
