"""`Game`: one player's run, profile and content tables, passed to every rule.

The journal is the save's list of notable events. The digger is the player's character, and an
expedition is their trip into a cave.
"""

from dataclasses import dataclass, field

from game import active_effects
from game.content import Content, table_index
from game.content.modifiers import Modifiers
from game.content.rules import Rules
from game.refusals import Reason, Refusal
from game.state.events import NOT_IN_JOURNAL, NOT_IN_SUMMARY, Event, EventKind, insert_event
from game.state.profile import Profile, Score
from game.state.run import Run
from game.state.save import Save
from game.state.siege import OmenWork
from game.state.summary import EVENTS_KEPT, Summary
from game.units import DAY, GameSeconds


@dataclass(slots=True)
class Game:
    save: Save
    profile: Profile
    content: Content
    run: Run = field(init=False)  # short for `save.run`
    rules: Rules = field(init=False)  # short for `content.rules`
    mods: Modifiers = field(init=False)  # the total of all active effects
    tally: Summary = field(default_factory=Summary)  # totals of the current action or simulation
    events: list[Event] = field(default_factory=list)  # every event since this object was made
    new_scores: list[Score] = field(default_factory=list)  # high-score rows added since then

    def __post_init__(self) -> None:
        self.rules = self.content.rules
        self.replace_save(self.save)

    def replace_save(self, save: Save) -> None:
        self.save, self.run = save, save.run
        self.refresh_modifiers()

    def refresh_modifiers(self) -> None:
        """Recompute `mods`. Call this after any change to a source of effects, such as a perk."""
        self.mods = active_effects.combine(
            self.content, active_effects.sources(self.content, self.save)
        )

    def emit(
        self, kind: EventKind, subject: str = "", amount: int = 0, *, seconds_ago: int = 0
    ) -> None:
        """Count and log an event. Some kinds are left out of the summary or the journal."""
        run, tally, in_journal = self.run, self.tally, kind not in NOT_IN_JOURNAL
        match kind:
            case EventKind.DISCOVERY:
                in_journal = subject not in run.discovery_types_found
                run.discoveries_found += 1
                run.discovery_types_found[subject] = True
                tally.discoveries[subject] = tally.discoveries.get(subject, 0) + 1
            case EventKind.BUILT:
                in_journal = subject not in run.machines_built
                run.machines_built[subject] = True
            case EventKind.RITUAL:
                run.astrolabe_uses += 1
            case EventKind.HUNGER:
                run.villager_deaths += amount
                tally.villagers_lost_hunger += amount
            case EventKind.BLACK_ROT:
                run.villager_deaths += amount
                tally.villagers_lost_black_rot += amount
                tally.rot_deaths[subject] = tally.rot_deaths.get(subject, 0) + amount
            case EventKind.RITUAL_TOLL:
                run.villager_deaths += amount
                tally.villagers_lost_ritual += amount
            case EventKind.BREACH_TOLL:
                run.villager_deaths += amount
                tally.villagers_lost_breach += amount
        at = self.save.clock.seconds - seconds_ago
        event = Event(kind, at, run.days_survived, subject, amount)
        self.events.append(event)
        if kind not in NOT_IN_SUMMARY:
            insert_event(tally.events, event, EVENTS_KEPT)
        if in_journal:
            insert_event(self.save.journal, event, self.rules.time.journal_entries)

    def record_omen_work(self, work: OmenWork, subject: str, amount: int) -> None:
        """Count this work on `subject`, if the chosen answer to the current omen asks for it."""
        current = self.save.omens.current
        if current is None or current.chosen is None:
            return
        answer = self.content.omens[current.id].answers[current.chosen]
        if answer.work is work and subject in table_index.ids_counted(self.content, answer):
            current.done += amount

    def seconds_to_dawn(self, count: int = 1) -> GameSeconds:
        """Return the time until `count` more days have begun."""
        return count * DAY - self.save.clock.day_seconds

    def seconds_to_day(self, day: int) -> GameSeconds:
        """Return the time until that day begins, which is negative if it has begun already."""
        return self.seconds_to_dawn(day - self.run.days_survived)

    @property
    def is_ticking(self) -> bool:
        """Whether days are passing. A pause, a death, an expedition or the tutorial stops them."""
        return not (self.save.clock.is_paused or self.run.tutorial_clock_frozen)

    @property
    def is_world_input_blocked(self) -> bool:
        """Whether the digger is on an expedition, and so can do nothing at home."""
        return self.save.hollow.expedition is not None

    def require_active(self) -> None:
        if self.run.is_dead:
            raise Refusal(Reason.DEAD)
        if self.is_world_input_blocked:
            raise Refusal(Reason.IN_THE_HOLLOW)
        if self.save.clock.is_paused:
            raise Refusal(Reason.PAUSED)

    def require_started(self) -> None:
        self.require_active()
        if self.run.tutorial_clock_frozen:
            raise Refusal(Reason.CLOCK_FROZEN)
