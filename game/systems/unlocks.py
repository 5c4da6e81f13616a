"""Requirements: the one gate for recipes, buildings, requests, goals and looks.

Nothing is stored. What is open is always read from the present, so a change of calling re-gates
everything at once.
"""

from game.content.line import Measure, Requirement
from game.core import Game
from game.refusals import Reason, Refusal
from game.systems.digger import records
from game.systems.mine import picks


def progress(game: Game, need: Requirement) -> int:
    run, save = game.run, game.save
    match need.measure:
        case Measure.DEPTH:
            return run.depth_reached
        case Measure.BUILDING:
            return save.machines[need.of].count if need.of in save.machines else 0
        case Measure.NODE:
            return save.training.nodes.get(need.of, 0)
        case Measure.CALLING:
            return int(run.calling == need.of)
        case Measure.PICK:
            table = game.content.picks
            return int(table[picks.in_hand(game)].speed >= table[need.of].speed)
        case Measure.DAYS:
            return run.days_survived
        case Measure.SOULS:
            return save.village.peak
        case Measure.WALL_HP:
            return run.total_wall_hp
        case Measure.RITUALS:
            return run.astrolabe_uses
        case Measure.REQUESTS:
            return save.council.fulfilled
        case Measure.DISCOVERIES:
            return run.discoveries_found
        case Measure.LIFETIME:
            return records.lifetime_total(game, need.of)
        case Measure.BEST:
            return max(game.profile.bests.get(need.of, 0), records.run_bests(game).get(need.of, 0))


def first_unmet(game: Game, needs: list[Requirement]) -> Requirement | None:
    for need in needs:
        if progress(game, need) < need.at_least:
            return need
    return None


def are_met(game: Game, needs: list[Requirement]) -> bool:
    return first_unmet(game, needs) is None


def require(game: Game, needs: list[Requirement], subject: str) -> None:
    if need := first_unmet(game, needs):
        raise Refusal(Reason.LOCKED, subject, have=progress(game, need), requirement=need)
