"""The elder's chain of goals, and the villagers' requests."""

from game.content.village import Answer
from game.core import Game
from game.draws import one_of
from game.refusals import Reason, Refusal
from game.state.events import Happened
from game.systems import unlocks
from game.systems.digger import skills
from game.systems.siege import walls
from game.systems.stores import goods


def current_goal(game: Game) -> str | None:
    if game.run.village_chain_done or game.run.tutorial_clock_frozen:
        return None
    chain = list(game.content.goals)
    return chain[min(game.save.council.goal, len(chain) - 1)]


def reward_goals(game: Game) -> None:
    while (key := current_goal(game)) and unlocks.are_met(game, [game.content.goals[key].needs]):
        goal = game.content.goals[key]
        game.save.council.goal += 1
        game.run.village_chain_done = game.save.council.goal >= len(game.content.goals)
        game.emit(Happened.GOAL_DONE, key)
        goods.give(game, goal.gives)
        if goal.standing_orders:
            walls.unlock_standing_orders(game)


def hear_requests(game: Game) -> None:
    """At dawn an open request may lapse, which costs nothing, or a new one may come.

    A village in mourning asks for nothing, so no newcomers draw out a line that is lost.
    """
    council, day = game.save.council, game.run.days_survived
    if day < council.request_day:
        return
    if council.request:
        _close_request(game)
    elif game.save.village.population and day >= game.save.village.mourning_until:
        fitting = [
            key
            for key, request in game.content.requests.items()
            if key != council.last_request and unlocks.are_met(game, request.needs)
        ]
        council.request = one_of(game.save.seeds.luck, f"request:{day}", fitting)
        council.request_day = day + game.rules.village.request_days
        game.emit(Happened.REQUEST_OPENED, council.request)


def answer_request(game: Game, key: str, *, fulfil: bool) -> Answer:
    """`key` is the request that the player was shown, which may since have lapsed."""
    game.require_started()
    if not key or key != game.save.council.request:
        raise Refusal(Reason.NO_REQUEST)
    request = game.content.requests[key]
    answer = request.fulfil if fulfil else request.deny
    if fulfil:
        goods.require(game, answer.takes, key)
        game.save.council.fulfilled += 1
        skills.earn(game, "stewardship", game.rules.skills.request_xp)
    goods.take(game, answer.takes)
    goods.give(game, answer.gives)
    game.emit(Happened.REQUEST_FULFILLED if fulfil else Happened.REQUEST_DENIED, key)
    _close_request(game)
    return answer


def _close_request(game: Game) -> None:
    council = game.save.council
    council.last_request, council.request = council.request, ""
    council.request_day = game.run.days_survived + game.rules.village.request_gap_days
