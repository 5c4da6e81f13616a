"""Checks the moves that the screens suggest against what really happens when they are made.

The /status screen suggests one move "to last" (to delay death) and one "to grow", often with the
time that it buys. Each is made on a copy of a scripted game, which is then left to run.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field
from functools import partial

from balance.devoted import Devoted
from balance.playthrough import Player, Playthrough
from bot.routes.work import MakeMove, RaiseWall
from bot.screens.kit import advice
from bot.screens.work import wall
from bot.turns.turn import Turn
from game.content import Content, load_content
from game.core import Game
from game.durations import duration_text
from game.idle import forecast, moves
from game.idle.moves import THE_WALL, Move, Suggestion, Verb
from game.idle.suggestions import suggest
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.seeded_random import draw
from game.systems.digger import feats, hand_work, skills
from game.systems.mine import digging
from game.systems.siege import walls
from game.systems.stores import inventory
from game.units import HOUR

DANGER_SECONDS = 36 * HOUR
SLACK_SECONDS = HOUR // 2
_TIME = re.compile(r"(about|at least) ([+−])((?:\d+ (?:d|h|min|m|s)\b ?)+)")
_SECONDS = {"d": 24 * HOUR, "h": HOUR, "min": 60, "m": 60, "s": 1}


@dataclass
class Findings:
    """How often each check ran, and its failed cases, each with a number for how bad it was."""

    counts: Counter[str] = field(default_factory=Counter)
    faults: dict[str, list[tuple[float, str]]] = field(default_factory=dict)

    def note(self, check: str, passed: bool, case: str, badness: float = 0) -> None:
        self.counts[check] += 1
        self.faults.setdefault(check, []).extend([] if passed else [(badness, case)])

    def share(self, check: str) -> float:
        return 1 - len(self.faults[check]) / self.counts[check]


def sample_states(player: Player, seed: int, content: Content) -> Iterator[Game]:
    """Yield the game just after each visit, at a random later time, and at the next visit."""
    play = Playthrough(player, seed, content)
    while not play.is_over:
        left = play.game
        for seconds in (0, draw(seed, f"look:{play.now}", player.next_visit(play) - play.now)):
            yield from _copy_after(left, seconds)
        play.stay_away()
        yield from _copy_after(play.game, 0)
        play.visit()


def _copy_after(game: Game, seconds: int) -> Iterator[Game]:
    manager = GameManager(forecast.copy_of(game))
    manager.catch_up(seconds)
    manager.renew_forecast()
    if manager.is_running:
        yield manager.game


def end_after(game: Game, move: Move | None) -> int | None:
    """Return the time of death, capped at the forecast's horizon. None if the move is refused."""
    manager = GameManager(forecast.copy_of(game))
    try:
        if move:
            manager.apply(partial(moves.make, move=move))
    except Refusal:
        return None
    manager.catch_up(game.save.forecast.horizon - game.save.clock.seconds)
    return manager.game.save.clock.seconds


def every_move(game: Game) -> Iterator[Move]:
    """Yield every single move, at its full and half amount, without using the advice's code."""
    content, shifts = game.content, hand_work.shifts_left(game)
    for key, held in game.save.inventory.items():
        for front in game.save.maw.fronts if walls.block_hp(game, key) else ():
            for blocks in {held, held // 2} - {0}:
                yield Move(Verb.WALL, key, min(blocks, walls.MAX_BLOCKS), front.side)
    for key in content.forage:
        yield from (Move(Verb.GATHER, key, n) for n in {shifts, shifts // 2} - {0})
    for goal in digging.goals_in_reach(game):
        yield from (Move(Verb.DIG, goal, n) for n in {shifts, 0})
    for key, recipe in content.recipes.items():
        if batches := inventory.times_affordable(game, recipe.cost, game.rules.workshop.batches):
            yield Move(Verb.CRAFT, key, recipe.amount * (1 if key in content.picks else batches))
    yield from (Move(Verb.BUILD, key) for key in content.buildings)
    yield from (Move(Verb.REFILL, key) for key in game.save.machines)
    yield from (Move(Verb.PERK, key) for key in skills.open_perks(game))
    if ready := feats.usable(game):
        yield Move(Verb.FEAT, ready[0])
    yield Move(Verb.RECOVER)
    if omen := game.save.omens.current:
        yield Move(Verb.OFFER, omen.id)


def check_state(game: Game, where: str, found: Findings) -> None:
    turn = Turn(0, game, None, game.save.forecast, now=0, clock_read_at=0)
    end_at = end_after(game, None) or 0
    press = partial(_press, game, end_at, f"{where}, day {game.run.days_survived}", found)
    found.counts["states"] += 1

    ideas = advice.suggestions(turn)
    lines = zip(ideas.text.splitlines(), ideas.buttons, strict=True)
    bought = {line.startswith(f"**{advice.TO_LAST}"): press(line, b.route) for line, b in lines}
    for index, idea in enumerate(suggest(game)):
        if idea:
            case = f"{where}, day {game.run.days_survived}: {_move_text(idea.move)}"
            found.note("not undone by the other", not _is_undone(game, idea, 1 - index), case)
    for front in game.save.maw.fronts:
        for entry in wall.raise_options(turn, front):
            if _TIME.search(entry.description or ""):
                press(f"{entry.label}: {entry.description}", entry.value)
    if game.save.forecast.death_at is None or end_at - game.save.clock.seconds > DANGER_SECONDS:
        return

    gains = {move: (end_after(game, move) or end_at) - end_at for move in every_move(game)}
    best, best_gain = max(gains.items(), key=lambda pair: pair[1])
    case = (
        f"{where}, day {game.run.days_survived}: {_move_text(best)} buys {duration_text(best_gain)}"
    )
    if best_gain >= SLACK_SECONDS:
        share = bought.get(True, 0) / best_gain
        details = f"{case}; {share:.0%} by {ideas.text.splitlines()[:1]}"
        found.note("to last buys 80% of the best", share >= 0.8, details, best_gain * (1 - share))
    warning = advice.rescue_advice(turn)
    if warning.buttons:
        buys_time = press(warning.text, warning.buttons[0].route) > 0
        is_right = buys_time and bool(_TIME.search(warning.text))
        found.note("a warning's button puts the death off", is_right, f"{case}; {warning.text}")
    else:
        found.note("a warning with no remedy is right", best_gain < SLACK_SECONDS, case, best_gain)


def _is_undone(game: Game, idea: Suggestion, other: int) -> bool:
    """Whether the other suggestion would next spend what this one brought, or reverse it."""
    manager, move = GameManager(forecast.copy_of(game)), idea.move
    manager.act(partial(moves.make, move=move))
    if (then := suggest(manager.game)[other]) is None:
        return False
    if move.verb is then.move.verb is Verb.DIG:
        return move.subject != then.move.subject == game.save.tasks.goal and not then.move.amount
    forage = game.content.forage.get(move.subject) if move.verb is Verb.GATHER else None
    brought = forage.gives if forage else move.subject
    is_for_building = idea.towards not in ("", THE_WALL)
    return is_for_building and then.move.verb is Verb.WALL and then.move.subject == brought


def _move_text(move: Move) -> str:
    return " ".join(str(part) for part in astuple(move) if part)


def _press(game: Game, end_at: int, where: str, found: Findings, shown: str, route: object) -> int:
    """Make a button's move, compare the result with its text, and return the seconds bought."""
    match route:
        case MakeMove():
            move = Move(route.verb, route.subject, route.amount, route.side)
        case RaiseWall(material=str() as material, blocks=int() as blocks):
            move = Move(Verb.WALL, material, blocks, route.side)
        case _:
            raise TypeError(route)
    after = end_after(game, move)
    found.note("not refused", after is not None, f"{where}: {shown}")
    bought = (after or end_at) - end_at
    if time := _TIME.search(shown):
        parts = re.findall(r"(\d+) (\w+)", time[3])
        promised = sum(int(n) * _SECONDS[unit] for n, unit in parts) * (1 if time[2] == "+" else -1)
        case, error = f"{where}: {shown} It bought {bought:,} s.", abs(promised - bought)
        found.note("right sign", promised * bought > 0, case, error)
        is_close = error <= max(SLACK_SECONDS, abs(bought) / 4)
        found.note("within a quarter or 30 min", is_close, case, error)
    return bought


def audit(players: list[tuple[Player, int]], one_in: int = 1) -> Findings:
    """Check a random one in `one_in` of the states of each (player, seed)."""
    found, content = Findings(), load_content()
    for player, seed in players:
        where = " ".join([type(player).__name__, *player.challenges, f"seed {seed}"])
        odds = one_in * (4 if isinstance(player, Devoted) else 1)  # It visits that much more.
        for number, game in enumerate(sample_states(player, seed, content)):
            if not draw(seed, f"state:{number}", odds):
                check_state(game, where, found)
    return found
