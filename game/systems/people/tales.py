"""Tales: a villager brings a scene, and the player picks an answer, which trades some goods.

An answer can have a random outcome days later (`upshots` in the save) and a later scene (a sequel).
An unanswered scene expires when the next is due. In the save, `council.request` is the open scene,
and `council.told` lists the closed ones. A passage is an answer or an outcome.
"""

from dataclasses import replace
from functools import lru_cache

from game.content import Content
from game.content.story import Passage, TaleAnswer, passage_id, scene_id
from game.core import Game
from game.refusals import Reason, Refusal
from game.seeded_random import draw, one_of
from game.state.events import EventKind
from game.state.village import PendingOutcome, Sequel
from game.systems.digger import skills
from game.systems.effects import deals
from game.systems.effects.deals import Terms
from game.units import SOULS


def seconds_left(game: Game) -> int:
    """Return the time until the open scene expires."""
    return game.seconds_to_day(game.save.council.request_day)


def open_answers(game: Game) -> dict[str, TaleAnswer]:
    key = game.save.council.request
    offered = game.content.tales[key].answers if key else {}
    return {passage_id(key, name): one for name, one in offered.items()}


def terms(game: Game, passage: Passage, day: int | None = None) -> Terms:
    """Return a passage's amounts as of its scene's day, capped so that one villager survives."""
    day = game.save.council.asked_day if day is None else day
    offered = deals.terms(game, passage.deal, day=day)
    if SOULS not in offered.takes:
        return offered
    spare = max(0, game.save.village.population - 1)
    return replace(offered, takes=offered.takes | {SOULS: min(offered.takes[SOULS], spare)})


def answer(game: Game, key: str) -> TaleAnswer:
    game.require_started()
    council, day, scene = game.save.council, game.run.days_survived, scene_id(key)
    if not (chosen := open_answers(game).get(key)):
        raise Refusal(Reason.NO_REQUEST)
    deals.make(game, terms(game, chosen), scene)
    if chosen.later:
        council.upshots.append(PendingOutcome(key, day + chosen.after_days, council.asked_day))
    if chosen.sequel:
        council.sequels.append(Sequel(chosen.sequel, day + game.rules.tales.sequel_days))
    if scene not in game.profile.tales_met:
        game.profile.tales_met.append(scene)
    council.fulfilled += 1
    skills.earn(game, "stewardship", game.rules.skills.request_xp)
    game.emit(EventKind.TALE_ANSWERED, key)
    _close_scene(game)
    return chosen


def apply_due_outcomes(game: Game) -> None:
    """Apply the outcomes due this dawn. A forecast also calls this, at each dawn it simulates."""
    council, content = game.save.council, game.content
    for upshot in [one for one in council.upshots if one.day <= game.run.days_survived]:
        council.upshots.remove(upshot)
        if outcomes := content.answers[upshot.answer].later:
            drawn = draw(game.save.seeds.luck, f"upshot:{upshot.answer}", len(outcomes))
            if upshot.outcome is not None:
                drawn = upshot.outcome % len(outcomes)
            deals.make(game, terms(game, outcomes[drawn], upshot.asked_day), upshot.answer)
            game.emit(EventKind.TALE_UPSHOT, passage_id(upshot.answer, drawn), upshot.asked_day)


def open_next_scene(game: Game) -> None:
    """At dawn, open a scene if one is due."""
    council, village, day = game.save.council, game.save.village, game.run.days_survived
    if day < council.request_day:
        return
    if council.request:
        _close_scene(game)
    # No scene opens soon after the gate fell, as one that adds villagers could prolong a lost run.
    if village.population and day >= village.mourning_until:
        council.request = _pop_due_sequel(game) or _draw_opening(game)
        council.asked_day, council.request_day = day, day + game.rules.tales.every_days
        if council.request:
            game.emit(EventKind.REQUEST_OPENED, council.request)


def _pop_due_sequel(game: Game) -> str:
    council = game.save.council
    while council.sequels and council.sequels[0].day <= game.run.days_survived:
        if (scene := council.sequels.pop(0).scene) not in council.told:
            return scene
    return ""


def _draw_opening(game: Game) -> str:
    """Draw a scene new to this run, or "". Prefer one never answered, then a change of speaker."""
    council, scenes, day = game.save.council, game.content.tales, game.run.days_survived
    seen_in_run, seen_ever = set(council.told), set(game.profile.tales_met)
    last_speaker = council.last_request and scenes[council.last_request].who
    by_staleness: list[list[str]] = [[], [], [], []]
    for key in opening_scenes(game.content):
        if key not in seen_in_run and (scene := scenes[key]).from_day <= day:
            staleness = (2 if key in seen_ever else 0) + (1 if scene.who == last_speaker else 0)
            by_staleness[staleness].append(key)
    freshest = next(filter(None, by_staleness), [""])
    return one_of(game.save.seeds.luck, f"tale:{day}", freshest)


@lru_cache(maxsize=16)
def opening_scenes(content: Content) -> list[str]:
    """Return the scenes that are not sequels."""
    sequels = {one.sequel for one in content.answers.values()}
    return [key for key in content.tales if key not in sequels]


def _close_scene(game: Game) -> None:
    council = game.save.council
    council.told.append(council.request)
    council.last_request, council.request = council.request, ""
