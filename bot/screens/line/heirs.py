"""The page that confirms a succession: a living digger retires, or an heir changes calling.

Retiring leaves a legacy, a lasting bonus for the diggers who follow. `calling` is the id of a new
calling (class) for the heir, or None to keep the present one.
"""

from collections.abc import Iterator
from dataclasses import replace

from discord import ButtonStyle

from bot.routes import navigation
from bot.routes.line import CarryOn, HandOn
from bot.screens.kit import forecast_words, frame, heir_words, time_words, words
from bot.screens.kit.line_budget import PanelLine, Priority
from bot.screens.kit.screen import Button, Menu, Option, Row, Screen
from bot.turns import costly_moves
from bot.turns.turn import Turn
from game.core import Game
from game.lifecycle import callings, handing_on
from game.systems.digger import death, heirs
from game.units import WHOLE


def page(turn: Turn[object], message: str = "", calling: str | None = None) -> Screen:
    """Return the page that names the heir. The caller must check that there is one."""
    game = turn.game
    if game.run.is_dead:
        # This page warns of the building that a new calling loses, so no confirmation is needed.
        send = Button("Carry on", CarryOn(calling, confirmed=bool(calling)), ButtonStyle.success)
        switch = [Button("Change calling", navigation.Calling())] if game.run.calling else []
        title = f"The heir of {words.digger(game)}"
        landmark = callings.landmark_lost_by_switch(game, calling) if calling else None
        change = _new_calling_text(game, calling, landmark)
        return frame.screen(turn, title, message, heir_text(game), change, rows=[[send, *switch]])
    can_retire = handing_on.is_open(game)
    loss = costly_moves.preview(game, lambda copy: handing_on.hand_on(copy, calling))
    return frame.screen(
        turn,
        f"Is {words.digger(game)} to hand on the pick?",
        message,
        _legacy_text(turn),
        words.lines(_cost_text(game, calling), forecast_words.loss_warning(turn, loss)),
        heir_text(game),
        "This cannot be undone." if can_retire else _too_soon_text(turn),
        rows=_hand_on_rows(game, calling, loss.seconds if loss else 0) if can_retire else [],
    )


def panel_lines(turn: Turn[object]) -> Iterator[PanelLine]:
    """Yield /status's reminder to retire, if the legacy is full, nearly full or at risk."""
    game, rules = turn.game, turn.game.rules.handing_on
    if not handing_on.would_gain(game):
        return
    name, buttons = words.digger(game), hand_on_button(game)
    if seconds_left := handing_on.seconds_to_serve(game, rules.full_days):
        if handing_on.is_advised(game):
            text = f"🌿 Hand on now: {name} leaves no legacy by falling."
            yield PanelLine(Priority.ESSENTIAL, text, buttons, is_choice=True)
        elif heirs.days_served(game) >= rules.countdown_from_days:
            wait = time_words.wait(turn, seconds_left)
            text = f"🌿 In {wait}, {name} can hand on a full legacy."
            yield PanelLine(Priority.NOTABLE, text, buttons)
    else:
        text = f"🌿 **Time to hand on:** {name}'s legacy is full."
        yield PanelLine(Priority.PRESSING, text, buttons, is_choice=True)


def heir_text(game: Game) -> str:
    heir = heirs.heir(game)
    return f"The heir is **{heir.name}**, {words.digger(game)}'s {heir.relation}."


def hand_on_button(game: Game) -> list[Button]:
    return [Button("Hand on…", navigation.Heirs())] if death.has_heir(game) else []


def _legacy_text(turn: Turn[object]) -> str:
    game, content, rules = turn.game, turn.game.content, turn.game.rules.handing_on
    earned = heirs.earned_legacy(game)
    can_retire, skill = handing_on.is_open(game), words.name(content, earned.id)
    legacy = earned if can_retire else replace(earned, strength=WHOLE)
    wait = time_words.wait(turn, handing_on.seconds_to_serve(game, rules.full_days))
    growth = f"It is at {earned.strength * 100 // WHOLE}%, and full in {wait}."
    max_kept, limit_note = words.count(rules.legacies_kept, "legacy", "legacies"), ""
    if lost := heirs.dropped_legacy(game, legacy):
        limit_note = (
            f"A line keeps {max_kept}, and yours are stronger: **this one would not be kept.**"
            if lost is legacy
            else f"A line keeps {max_kept}, so {heir_words.legacy_text(content, lost)} would go."
        )
    return words.lines(
        f"{'Leaves' if can_retire else 'After full service, would leave'} "
        f"{heir_words.legacy_text(content, legacy)}. *{content.legacies[earned.id].blurb}*",
        words.sentences(
            f"It follows the work done most, which is {skill}.",
            growth if earned.strength < WHOLE else "It will grow no more.",
            "One who falls leaves none.",
        ),
        limit_note,
    )


def _cost_text(game: Game, calling: str | None) -> str:
    content, rules, cost = game.content, game.rules, handing_on.preview(game, calling)
    skill_loss, is_founder = WHOLE - rules.skills.inherit_factor, game.run.generation == 1
    goods = heir_words.largest_goods(content, cost.buried)
    perks = words.names(content, cost.forgotten)
    return words.lines(
        f"**Costs:** one soul, {words.percent(skill_loss)} of each skill and "
        f"{words.percent(rules.line.grave_share)} of the stores.",
        f"Today that is {goods}. A shift in `/lineage` brings back "
        f"{words.percent(rules.line.recovered_share)} of it."
        if goods
        else "",
        f"The heir would have to earn again: {perks}." if perks else "",
        "It closes this run's score on the board of first diggers." if is_founder else "",
        _new_calling_text(game, calling, cost.landmark_left),
    )


def _new_calling_text(game: Game, calling: str | None, landmark: str | None) -> str:
    content = game.content
    return words.lines(
        f"The heir will be {words.a(words.name(content, calling))}." if calling else "",
        f"⚠️ The **{words.name(content, landmark)}** is then lost for good." if landmark else "",
    )


def _too_soon_text(turn: Turn[object]) -> str:
    game, min_days = turn.game, turn.game.rules.handing_on.min_days
    served = words.count(heirs.days_served(game), "day")
    return f"**Not yet.** {words.digger(game)} has served {served} of the {min_days} that it takes."


def _hand_on_rows(game: Game, calling: str | None, seconds_lost: int) -> list[Row]:
    label = f"Hand on to {heirs.heir(game).name}"
    hand_on = [Button(label, HandOn(calling), ButtonStyle.success, accepted_seconds=seconds_lost)]
    others = [
        Option(entry.name, navigation.Heirs(key), entry.blurb)
        for key, entry in game.content.callings.items()
        if game.run.calling and key != (calling or game.run.calling)
    ]
    return [hand_on, Menu("Change the heir's calling…", others)]
