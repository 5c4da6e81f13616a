"""Runs one scripted player's game in memory, through the bot's own `GameManager`.

A game day lasts six hours. Scripted games run at normal speed, so a game second is a real second.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Concatenate, ParamSpec, TypeVar

from game import routine
from game.content import Content
from game.core import Game
from game.lifecycle import callings, carry_on, new_run
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.seeded_random import draw
from game.state.profile import Profile
from game.state.save import NewRunInputs
from game.systems.digger import death, gathering, tutorial
from game.systems.digger.tutorial import Step
from game.systems.mine import digging
from game.systems.siege import walls
from game.units import HOUR

P = ParamSpec("P")
R = TypeVar("R")

REAL_DAY = 24 * HOUR  # in seconds
LAST_DAY = 400  # A game that reaches this game day is treated as endless, and stopped.
# These are keys of `Playthrough.notes`, counted at each visit.
CHOICE_PRESSES, CHORE_PRESSES, REAL_CHOICES = "choices", "chores", "real choices"


@dataclass(frozen=True, kw_only=True)
class Player(ABC):
    """A scripted way of playing."""

    calling: str | None = None  # the character class; if None, the game's seed picks one
    challenges: tuple[str, ...] = ()  # the ids of optional handicaps
    skips_tutorial: bool = False
    is_veteran: bool = False  # starts with the profile left by one whole game played the same way

    @abstractmethod
    def visit(self, play: "Playthrough") -> None: ...

    @abstractmethod
    def next_visit(self, play: "Playthrough") -> int:
        """Return the time of the next visit, in real seconds since the game began."""

    def should_stop(self, play: "Playthrough") -> bool:  # noqa: ARG002
        """Whether to end the game early, because the question that this player tests is settled."""
        return False


class Playthrough:
    def __init__(self, player: Player, seed: int, content: Content) -> None:
        self.player, self.seed = player, seed
        self.now = 0  # real seconds since the game began
        self.notes: Counter[str] = Counter()  # the player's own counts and times, kept here
        self._has_acted = False  # since the last forecast
        self.manager = _begin(player, seed, content)
        self.game = self.manager.game
        self.visit()

    def do(self, action: Callable[Concatenate[Game, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Apply an action, but leave the forecast of death as it was. A `Refusal` here is a bug."""
        self._has_acted = True
        return self.manager.apply(lambda game: action(game, *args, **kwargs))

    def renew_forecast(self) -> None:
        """Bring the forecast up to date. The bot does so after every action, which is slower."""
        if self._has_acted:
            self.manager.renew_forecast()
        else:
            self.manager.renew_stale_forecast()
        self._has_acted = False

    def dies_within(self, seconds: int) -> bool:
        self.renew_forecast()
        death_at, now = self.game.save.forecast.death_at, self.game.save.clock.seconds
        return death_at is not None and death_at < now + seconds

    def attempt(
        self, action: Callable[Concatenate[Game, P], object], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        with suppress(Refusal):
            self.do(action, *args, **kwargs)

    @property
    def is_over(self) -> bool:
        return death.line_has_ended(self.game) or self.game.run.days_survived >= LAST_DAY

    def until(self, day: int) -> None:
        """Alternate absences and visits until that game day is reached, or the game is over."""
        while self.game.run.days_survived < day and not self.is_over:
            self.stay_away()
            self.visit()

    def stay_away(self) -> None:
        away = self.player.next_visit(self) - self.now
        self.now += away
        self.manager.catch_up(away)

    def visit(self) -> None:
        """Let the player act. If their character has died, the heir takes over first."""
        if self.is_over:
            return
        self.manager.take_summary()  # Discard the news and the events, so that neither piles up.
        self.game.events.clear()
        if self.game.run.is_dead:
            self.manager.act(carry_on.continue_as_relative)
        self.player.visit(self)


def calling_of(player: Player, seed: int, content: Content) -> str:
    return player.calling or list(content.callings)[seed % len(content.callings)]


def _begin(player: Player, seed: int, content: Content) -> GameManager:
    """Start the run, by way of the tutorial unless the player skips it or has challenges."""
    manager = GameManager(new_run.make_game(_profile(player, seed, content), content, _seeds(seed)))
    calling = calling_of(player, seed, content)
    if player.challenges:  # A first run cannot have any, so replace it.
        manager.act(
            lambda game: new_run.reset_for_new_run(game, _seeds(seed), calling, player.challenges)
        )
        return manager
    while (
        not player.skips_tutorial
        and (step := tutorial.current_step(manager.game)) in _TUTORIAL_ACTIONS
    ):
        manager.apply(_TUTORIAL_ACTIONS[step])
        manager.catch_up(_READING_SECONDS)
    manager.act(lambda game: callings.choose_calling(game, calling))
    return manager


def _profile(player: Player, seed: int, content: Content) -> Profile:
    if not player.is_veteran:
        return Profile()
    first = Playthrough(replace(player, is_veteran=False), draw(seed, "first line", 2**30), content)
    first.until(LAST_DAY)
    return replace(first.game.profile, has_played=False)


def _seeds(seed: int) -> NewRunInputs:
    terrain, luck = draw(seed, "terrain", 2**30), draw(seed, "luck", 2**62)
    return NewRunInputs(terrain=terrain, luck=luck, uuid=f"scripted-{seed}", timestamp=0, pace=1)


_READING_SECONDS = 20  # the pause after each step of the tutorial
_TUTORIAL_ACTIONS: dict[Step | None, Callable[[Game], object]] = {
    Step.DIG: digging.dig,
    Step.ROCKS: lambda game: gathering.gather(game, "rocks"),
    Step.WORK: routine.work,
    Step.WALL: lambda game: walls.raise_wall(game, *tutorial.first_wall(game)),
}
