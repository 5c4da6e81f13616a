"""Press all the advice that the screens give, and compare what they showed with what happens.

python -m scripts.advice [SEEDS]
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field
from functools import partial

from bot.routes.work import MakeMove, RaiseWall
from bot.screens.kit import advice
from bot.screens.work import wall
from bot.turns.turn import Turn
from game.balance.casual import Casual
from game.balance.devoted import Devoted
from game.balance.playthrough import Player, Playthrough
from game.content import Content, load_content
from game.core import Game
from game.draws import draw
from game.durations import spell
from game.idle import forecast, moves
from game.idle.moves import THE_WALL, Move, Suggestion, Verb
from game.idle.suggestions import suggest
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.systems.digger import feats, hands, skills
from game.systems.mine import digging
from game.systems.siege import walls
from game.systems.stores import inventory
from game.units import HOUR

PERIL = 36 * HOUR
SLACK = HOUR // 2
_TIME = re.compile(r"(about|at least) ([+−])((?:\d+ (?:d|h|min|m|s)\b ?)+)")
_SECONDS = {"d": 24 * HOUR, "h": HOUR, "min": 60, "m": 60, "s": 1}


@dataclass
class Findings:
    """Each list holds the cases that fell short, with how badly."""

    counts: Counter[str] = field(default_factory=Counter)
    faults: dict[str, list[tuple[float, str]]] = field(default_factory=dict)

    def note(self, check: str, passed: bool, case: str, badness: float = 0) -> None:
        self.counts[check] += 1
        self.faults.setdefault(check, []).extend([] if passed else [(badness, case)])

    def share(self, check: str) -> float:
        return 1 - len(self.faults[check]) / self.counts[check]


def states(player: Player, seed: int, content: Content) -> Iterator[Game]:
    """Each visit as the player finds it, as they leave it, and at some moment between visits."""
    play = Playthrough(player, seed, content)
    while not play.is_over:
        left = play.game
        for seconds in (0, draw(seed, f"look:{play.now}", player.next_visit(play) - play.now)):
            yield from _later(left, seconds)
        play.stay_away()
        yield from _later(play.game, 0)
        play.visit()


def _later(game: Game, seconds: int) -> Iterator[Game]:
    manager = GameManager(forecast.copy_of(game))
    manager.catch_up(seconds)
    manager.renew_forecast()
    if manager.is_running:
        yield manager.game


def lived(game: Game, move: Move | None) -> int | None:
    """Press, leave, and see when the digger falls, up to the horizon. None if it is refused."""
    manager = GameManager(forecast.copy_of(game))
    try:
        if move:
            manager.apply(partial(moves.make, move=move))
    except Refusal:
        return None
    manager.catch_up(game.save.forecast.horizon - game.save.clock.seconds)
    return manager.game.save.clock.seconds


def every_move(game: Game) -> Iterator[Move]:
    """Whatever one press could do, whole or by half. It owes nothing to the advice's proposals."""
    content, shifts = game.content, hands.shifts(game)
    for key, held in game.save.inventory.items():
        for front in game.save.maw.fronts if walls.block_hp(game, key) else ():
            for blocks in {held, held // 2} - {0}:
                yield Move(Verb.WALL, key, min(blocks, walls.MOST_BLOCKS), front.side)
    for key in content.forage:
        yield from (Move(Verb.GATHER, key, n) for n in {shifts, shifts // 2} - {0})
    for goal in digging.goals_in_reach(game):
        yield from (Move(Verb.DIG, goal, n) for n in {shifts, 0})
    for key, recipe in content.recipes.items():
        if batches := inventory.affordable(game, recipe.cost, game.rules.workshop.batches):
            yield Move(Verb.CRAFT, key, recipe.amount * (1 if key in content.picks else batches))
    yield from (Move(Verb.BUILD, key) for key in content.buildings)
    yield from (Move(Verb.REFILL, key) for key in game.save.machines)
    yield from (Move(Verb.PERK, key) for key in skills.open_perks(game))
    if ready := feats.affordable(game):
        yield Move(Verb.FEAT, ready[0])
    yield Move(Verb.RECOVER)
    if trial := game.save.omens.trial:
        yield Move(Verb.OFFER, trial.id)


def examine(game: Game, where: str, found: Findings) -> None:
    turn = Turn(0, game, None, game.save.forecast, now=0, present_at=0)
    end = lived(game, None) or 0
    press = partial(_press, game, end, f"{where}, day {game.run.days_survived}", found)
    found.counts["states"] += 1

    ideas = advice.suggestions(turn)
    lines = zip(ideas.text.splitlines(), ideas.buttons, strict=True)
    bought = {line.startswith(f"**{advice.TO_LAST}"): press(line, b.route) for line, b in lines}
    for mine, idea in enumerate(suggest(game)):
        if idea:
            case = f"{where}, day {game.run.days_survived}: {_named(idea.move)}"
            found.note("not undone by the other", not _is_undone(game, idea, 1 - mine), case)
    for front in game.save.maw.fronts:
        for entry in wall.offers(turn, front):
            if _TIME.search(entry.description or ""):
                press(f"{entry.label}: {entry.description}", entry.value)
    if game.save.forecast.death_at is None or end - game.save.clock.seconds > PERIL:
        return

    gains = {move: (lived(game, move) or end) - end for move in every_move(game)}
    best = max(gains, key=gains.__getitem__)
    case = f"{where}, day {game.run.days_survived}: {_named(best)} buys {spell(gains[best])}"
    if gains[best] >= SLACK:
        share = bought.get(True, 0) / gains[best]
        told = f"{case}; {share:.0%} by {ideas.text.splitlines()[:1]}"
        found.note("to last buys 80% of the best", share >= 0.8, told, gains[best] * (1 - share))
    warning = advice.remedy(turn)
    if warning.buttons:
        is_right = press(warning.text, warning.buttons[0].route) > 0 and bool(
            _TIME.search(warning.text)
        )
        found.note("a warning's button puts the death off", is_right, f"{case}; {warning.text}")
    else:
        found.note("a warning with no remedy is right", gains[best] < SLACK, case, gains[best])


def _is_undone(game: Game, idea: Suggestion, other: int) -> bool:
    """Whether the other suggestion would then wall up what this one brought, or turn it back."""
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


def _named(move: Move) -> str:
    return " ".join(str(part) for part in astuple(move) if part)


def _press(game: Game, end: int, where: str, found: Findings, shown: str, route: object) -> int:
    """Give the seconds that it bought."""
    match route:
        case MakeMove():
            move = Move(route.verb, route.subject, route.amount, route.side)
        case RaiseWall(material=str() as material, blocks=int() as blocks):
            move = Move(Verb.WALL, material, blocks, route.side)
        case _:
            raise TypeError(route)
    after = lived(game, move)
    found.note("not refused", after is not None, f"{where}: {shown}")
    bought = (after or end) - end
    if time := _TIME.search(shown):
        parts = re.findall(r"(\d+) (\w+)", time[3])
        said = sum(int(n) * _SECONDS[unit] for n, unit in parts) * (1 if time[2] == "+" else -1)
        case, error = f"{where}: {shown} It bought {bought:,} s.", abs(said - bought)
        found.note("right sign", said * bought > 0, case, error)
        found.note("within a quarter or 30 min", error <= max(SLACK, abs(bought) / 4), case, error)
    return bought


def audit(players: list[tuple[Player, int]], one_in: int = 1) -> Findings:
    found, content = Findings(), load_content()
    for player, seed in players:
        where = " ".join([type(player).__name__, *player.challenges, f"seed {seed}"])
        odds = one_in * (4 if isinstance(player, Devoted) else 1)  # It visits that much more.
        for number, game in enumerate(states(player, seed, content)):
            if not draw(seed, f"state:{number}", odds):
                examine(game, where, found)
    return found


def main(seeds: int = 2) -> None:
    buckets = [(), *((key,) for key in load_content().challenges)]
    kinds = [kind(challenges=bucket) for bucket in buckets for kind in (Casual, Devoted)]
    found = audit(
        [(player, 10 * seed + n) for seed in range(seeds) for n, player in enumerate(kinds)]
    )
    print(f"{found.counts.pop('states'):,} states")
    for check, count in found.counts.items():
        print(
            f"{check}: {count - len(found.faults[check]):,} of {count:,} ({found.share(check):.1%})"
        )
        for _, case in sorted(found.faults[check], reverse=True)[:5]:
            print(f"    {case}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
