"""Play one line to its end, and note all that the pacing rows ask about."""

from dataclasses import dataclass, field

from game.balance import novelty
from game.balance.playthrough import IDLE_VISITS, REAL_DAY, Player, Playthrough
from game.content import Content
from game.core import Game
from game.idle import peril
from game.state.run import Cause
from game.systems.mine import picks
from game.units import DAY


@dataclass(slots=True)
class Outcome:
    days: int = 0
    real_seconds: int = 0
    deaths: list[int] = field(default_factory=list)  # game seconds since the clock started
    retirements: list[int] = field(default_factory=list)  # likewise, to the day
    first_breach_day: int | None = None
    souls_left: int = 0
    souls_saved: int = 0
    is_sealed: bool = False
    novelty: dict[str, tuple[int, int]] = field(default_factory=dict)  # new to the player, and met
    peak_souls: int = 0
    depth: int = 0
    rituals: int = 0
    marks: int = 0
    trials: list[tuple[int, str, int]] = field(default_factory=list)  # real seconds, omen, score
    pick_tier: int = 0
    warnings: int = 0
    idle_visits: int = 0
    unlock_days: set[int] = field(default_factory=set)  # real days, from zero
    new_days: set[int] = field(default_factory=set)  # with an unlock or any other first sight
    system_days: dict[str, int] = field(default_factory=dict)  # when each was first met
    history: list[tuple[int, int]] = field(default_factory=list)  # depth and souls, by day

    def lifespan(self, generation: int) -> float:
        """In days."""
        ends = sorted([0, *self.deaths, *self.retirements])
        return (ends[generation] - ends[generation - 1]) / DAY if ends[generation:] else 0


def play_out(player: Player, seed: int, content: Content) -> Outcome:
    play, outcome = Playthrough(player, seed, content), Outcome()
    game, run = play.game, play.game.run
    known, met_before = novelty.unlocked(game), novelty.met_in_other_lines(game)
    outcome.unlock_days.add(0)  # the calling, and all that could not be built before it
    while not (play.is_over or player.has_seen_enough(play)):
        due = None if peril.is_in_peril(game) else peril.begins_at(game)
        play.stay_away()
        if due is not None and due <= game.save.clock.seconds:
            outcome.warnings += 1
        _note_death(game, outcome)
        if not player.has_seen_enough(play):
            play.visit()
            _note_death(game, outcome)
        judged = game.save.omens.met[len(outcome.trials) :]
        outcome.trials += [(play.now, met.id, met.score) for met in judged]
        _note_news(play, known, outcome)

    village = game.save.village
    outcome.days, outcome.real_seconds = run.days_survived, play.now
    outcome.souls_left, outcome.peak_souls = village.population, village.peak
    outcome.depth, outcome.rituals = run.depth_reached, run.astrolabe_uses
    outcome.pick_tier, outcome.idle_visits = picks.tier(game), play.notes[IDLE_VISITS]
    outcome.marks = sum(met.marks for met in game.save.omens.met)
    outcome.retirements = [old.days * DAY for old in game.save.lineage if old.legacy]
    outcome.history = [(depth, souls) for _, depth, _, souls, _ in run.history]
    outcome.souls_saved, outcome.is_sealed = run.souls_saved, game.save.refuge.is_sealed
    outcome.novelty = {
        kind: (len(met - met_before[kind]), len(met)) for kind, met in novelty.met(game).items()
    }
    outcome.new_days |= outcome.unlock_days
    return outcome


def _note_news(play: Playthrough, known: set[str], outcome: Outcome) -> None:
    game, real_day = play.game, play.now // REAL_DAY
    for days, seen in (
        (outcome.unlock_days, novelty.unlocked(game)),
        (outcome.new_days, novelty.sights(game)),
    ):
        if seen - known:
            known |= seen
            days.add(real_day)
    outcome.system_days = dict.fromkeys(novelty.systems(game), real_day) | outcome.system_days


def _note_death(game: Game, outcome: Outcome) -> None:
    if game.run.is_dead and len(outcome.deaths) < game.run.generation - game.run.retirements:
        if outcome.first_breach_day is None and game.run.cause_of_death is Cause.MAW_BREACH:
            outcome.first_breach_day = game.run.days_survived
        outcome.deaths.append(game.run.days_survived * DAY + game.save.clock.day_seconds)
