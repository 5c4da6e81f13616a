"""Plays one scripted game until it ends or its player stops, and records its statistics.

A game (a "line") follows one family, in which each character who dies or retires has an heir. Souls
are villagers. Days are game days of six hours, unless they are called real.
"""

from dataclasses import dataclass, field

from balance.playthrough import IDLE_VISITS, REAL_DAY, Player, Playthrough
from game.content import Content
from game.core import Game
from game.grid import STRATUM_ROWS
from game.idle import status
from game.lifecycle import hollow
from game.state.run import Cause
from game.systems import unlocks
from game.systems.digger import feats, heirs, skills
from game.systems.mine import picks, rooms
from game.systems.people import scout
from game.systems.refuge import halls
from game.units import DAY


@dataclass(slots=True)
class LineStats:
    days: int = 0
    real_seconds: int = 0
    deaths: list[int] = field(default_factory=list)  # game seconds since the clock started
    retirements: list[int] = field(default_factory=list)  # the same, rounded down to the day
    first_breach_day: int | None = None  # when the monster first broke through the wall
    souls_left: int = 0  # living in the village at the end
    souls_saved: int = 0  # evacuated to the refuge, an underground shelter
    is_sealed: bool = False  # the game ended with the refuge's door being sealed
    # For omens, relics and tales: how many of this game's were new to the player, and the total.
    new_and_total: dict[str, tuple[int, int]] = field(default_factory=dict)
    peak_souls: int = 0
    depth: int = 0  # metres
    rituals: int = 0  # how many were performed; each is an optional gamble
    marks: int = 0  # the sum of the grades earned in omens (timed events)
    trials: list[tuple[int, str, int]] = field(default_factory=list)  # real seconds, omen, score
    pick_tier: int = 0  # of the pickaxe held at the end; zero for bare hands
    warnings: int = 0  # absences during which the bot would have sent a warning of death
    idle_visits: int = 0  # visits at which the /status screen suggested nothing
    unlock_days: set[int] = field(default_factory=set)  # real days (from 0) with a new unlock
    new_days: set[int] = field(default_factory=set)  # the same, or a new omen, tale or discovery
    introduced_on: dict[str, int] = field(default_factory=dict)  # by game system, a real day
    history: list[tuple[int, int]] = field(default_factory=list)  # depth and souls, by day

    def lifespan(self, generation: int) -> float:
        """Return the days that a generation (from 1) was played, or 0 if it has not ended."""
        ends = sorted([0, *self.deaths, *self.retirements])
        return (ends[generation] - ends[generation - 1]) / DAY if ends[generation:] else 0


def play_out(player: Player, seed: int, content: Content) -> LineStats:
    play = Playthrough(player, seed, content)
    stats = LineStats(unlock_days={0})  # Choosing a class on the first day counts as an unlock.
    game, run = play.game, play.game.run
    known, met_before = _unlocks(game), _met_in_earlier_games(game)
    while not (play.is_over or player.should_stop(play)):
        warning_at = None if status.is_in_peril(game) else status.warning_at(game)
        play.stay_away()
        if warning_at is not None and warning_at <= game.save.clock.seconds:
            stats.warnings += 1
        _record_death(game, stats)
        if not player.should_stop(play):
            play.visit()
            _record_death(game, stats)
        newly_scored = game.save.omens.met[len(stats.trials) :]
        stats.trials += [(play.now, met.id, met.score) for met in newly_scored]
        _record_new_things(play, known, stats)

    village = game.save.village
    stats.days, stats.real_seconds = run.days_survived, play.now
    stats.souls_left, stats.peak_souls = village.population, village.peak
    stats.depth, stats.rituals = run.depth_reached, run.astrolabe_uses
    stats.pick_tier, stats.idle_visits = picks.tier(game), play.notes[IDLE_VISITS]
    stats.marks = sum(met.marks for met in game.save.omens.met)
    stats.retirements = [old.days * DAY for old in game.save.lineage if old.legacy]
    stats.history = [(depth, souls) for _, depth, _, souls, _ in run.history]
    stats.souls_saved, stats.is_sealed = run.souls_saved, game.save.refuge.is_sealed
    for kind, met in _met_in_this_game(game).items():
        stats.new_and_total[kind] = len(met - met_before[kind]), len(met)
    stats.new_days |= stats.unlock_days
    return stats


def _record_new_things(play: Playthrough, known: set[str], stats: LineStats) -> None:
    """Note today in `stats` if it brought something not yet `known`, and add that to `known`."""
    game, real_day = play.game, play.now // REAL_DAY
    for days, seen in (stats.unlock_days, _unlocks(game)), (stats.new_days, _things_seen(game)):
        if seen - known:
            known |= seen
            days.add(real_day)
    stats.introduced_on = dict.fromkeys(_introduced_systems(game), real_day) | stats.introduced_on


def _record_death(game: Game, stats: LineStats) -> None:
    """Record the character's death, unless they are alive or it is already recorded."""
    if game.run.is_dead and len(stats.deaths) < game.run.generation - game.run.retirements:
        if stats.first_breach_day is None and game.run.cause_of_death is Cause.MAW_BREACH:
            stats.first_breach_day = game.run.days_survived
        stats.deaths.append(game.run.days_survived * DAY + game.save.clock.day_seconds)


def _unlocks(game: Game) -> set[str]:
    """Return the unlocks that give the player something new to do: no cosmetics or passives."""
    content = game.content
    return {
        *(key for key, entry in content.recipes.items() if unlocks.are_met(game, entry.needs)),
        *(key for key, entry in content.buildings.items() if unlocks.are_met(game, entry.needs)),
        *list(content.strata)[: game.run.depth_reached // STRATUM_ROWS + 1],
        *skills.open_perks(game),
        *game.save.relics.kept.values(),
        *(["standing orders"] if game.save.standing_orders.unlocked else []),
    }


def _introduced_systems(game: Game) -> set[str]:
    """Return the game's systems that the /status screen has introduced and now mentions."""
    save, rules, day = game.save, game.rules, game.run.days_survived
    is_shown = {
        "perks": skills.offered_perks(game) or save.training.perks,
        "omens": day >= rules.omens.introduced_on_day and save.omens.trial,
        "tales": save.council.told,
        "scout": scout.visit(game) is not None,
        "hollow": day >= rules.hollow.introduced_on_day and hollow.is_open(game),
        "feat": feats.is_ready(game),
        "relics": rooms.openable_room(game) or save.relics.offers,
        "refuge": day >= rules.refuge.introduced_on_day and halls.is_open(game),
        "handing on": heirs.days_served(game) >= rules.handing_on.countdown_from_days,
    }
    return {name for name, shown in is_shown.items() if shown}


def _met_in_this_game(game: Game) -> dict[str, set[str]]:
    save = game.save
    return {
        "omens": {omen.id for omen in save.omens.met},
        "relics": {key for offer in save.relics.offers.values() for key in offer},
        "tales": {*save.council.told},
    }


def _met_in_earlier_games(game: Game) -> dict[str, set[str]]:
    past = game.profile
    return {
        "omens": {*past.codex.omens},
        "relics": {*past.relics_found},
        "tales": {*past.tales_met},
    }


def _things_seen(game: Game) -> set[str]:
    """Return the announced or running omen, and every tale and kind of discovery seen so far."""
    trial = game.save.omens.trial
    return {
        *([f"omen {trial.id}"] if trial else []),
        *(f"tale {key}" for key in game.save.council.told),
        *(f"discovery {key}" for key in game.run.discovery_types_found),
    }
