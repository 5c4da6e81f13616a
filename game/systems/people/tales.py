"""Tales: a villager brings a scene, the player answers, and days later something comes of it.

Only an answer changes anything. A scene that is left alone lapses when the next is due.
"""

from dataclasses import replace
from functools import lru_cache

from game import dawns
from game.content import Content
from game.content.tales import Answer, Passage, passage_id, scene_id
from game.core import Game
from game.draws import draw, one_of
from game.refusals import Reason, Refusal
from game.state.events import Happened
from game.state.sections import Sequel, Upshot
from game.systems.digger import skills
from game.systems.effects import deals
from game.systems.effects.deals import Terms
from game.units import SOULS


def seconds_left(game: Game) -> int:
    """Until the open scene lapses."""
    return dawns.seconds_to_day(game, game.save.council.request_day)


def answers(game: Game) -> dict[str, Answer]:
    """To the open scene, by their ids."""
    key = game.save.council.request
    offered = game.content.tales[key].answers if key else {}
    return {passage_id(key, name): one for name, one in offered.items()}


def terms(game: Game, passage: Passage, day: int | None = None) -> Terms:
    """At the scale of the day when the scene came. No tale takes the last soul, who is the heir."""
    day = game.save.council.asked_day if day is None else day
    offered = deals.terms(game, passage.deal, day=day)
    if SOULS not in offered.takes:
        return offered
    spare = max(0, game.save.village.population - 1)
    return replace(offered, takes=offered.takes | {SOULS: min(offered.takes[SOULS], spare)})


def answer(game: Game, key: str) -> Answer:
    """`key` is the answer that the player was shown, whose scene may since have lapsed."""
    game.require_started()
    council, day, scene = game.save.council, game.run.days_survived, scene_id(key)
    if not (chosen := answers(game).get(key)):
        raise Refusal(Reason.NO_REQUEST)
    deals.strike(game, terms(game, chosen), scene)
    if chosen.later:
        council.upshots.append(Upshot(key, day + chosen.after_days, council.asked_day))
    if chosen.sequel:
        council.sequels.append(Sequel(chosen.sequel, day + game.rules.tales.sequel_days))
    if scene not in game.profile.tales_met:
        game.profile.tales_met.append(scene)
    council.fulfilled += 1
    skills.earn(game, "stewardship", game.rules.skills.request_xp)
    game.emit(Happened.TALE_ANSWERED, key)
    _close(game)
    return chosen


def bring_upshots(game: Game) -> None:
    """At dawn, in the simulator, so the forecast counts each from the moment of the answer."""
    council, content = game.save.council, game.content
    for upshot in [one for one in council.upshots if one.day <= game.run.days_survived]:
        council.upshots.remove(upshot)
        if outcomes := content.answers[upshot.answer].later:
            drawn = draw(game.save.seeds.luck, f"upshot:{upshot.answer}", len(outcomes))
            if upshot.outcome is not None:
                drawn = upshot.outcome % len(outcomes)
            deals.strike(game, terms(game, outcomes[drawn], upshot.asked_day), upshot.answer)
            game.emit(Happened.TALE_UPSHOT, passage_id(upshot.answer, drawn), upshot.asked_day)


def hear(game: Game) -> None:
    """At dawn. A village in mourning has no tales, so no newcomers draw out a line that is lost."""
    council, village, day = game.save.council, game.save.village, game.run.days_survived
    if day < council.request_day:
        return
    if council.request:
        _close(game)
    if village.population and day >= village.mourning_until:
        council.request = _sequel(game) or _opening(game)
        council.asked_day, council.request_day = day, day + game.rules.tales.every_days
        if council.request:
            game.emit(Happened.REQUEST_OPENED, council.request)


def _sequel(game: Game) -> str:
    council = game.save.council
    while council.sequels and council.sequels[0].day <= game.run.days_survived:
        if (scene := council.sequels.pop(0).scene) not in council.told:
            return scene
    return ""


def _opening(game: Game) -> str:
    """One that this line has not had. Best if the player has not either, and from a fresh face."""
    council, scenes, day = game.save.council, game.content.tales, game.run.days_survived
    told, met = set(council.told), set(game.profile.tales_met)
    last = council.last_request and scenes[council.last_request].who
    by_staleness: list[list[str]] = [[], [], [], []]
    for key in openings(game.content):
        if key not in told and (scene := scenes[key]).from_day <= day:
            staleness = (2 if key in met else 0) + (1 if scene.who == last else 0)
            by_staleness[staleness].append(key)
    freshest = next(filter(None, by_staleness), [""])
    return one_of(game.save.seeds.luck, f"tale:{day}", freshest)


@lru_cache(maxsize=16)
def openings(content: Content) -> list[str]:
    """The scenes that begin a tale."""
    sequels = {one.sequel for one in content.answers.values()}
    return [key for key in content.tales if key not in sequels]


def _close(game: Game) -> None:
    council = game.save.council
    council.told.append(council.request)
    council.last_request, council.request = council.request, ""
