"""The page for a feat, with its effect on the predicted death, and its lines on /status.

A feat is the special action of the digger's calling (class). Uses of it build up over the days.
"""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.routes import navigation
from bot.routes.line import ChoosePerk, FeatPage, PerformFeat
from bot.screens.kit import (
    effect_words,
    feat_words,
    forecast_words,
    frame,
    item_words,
    listing,
    omen_words,
    time_words,
    timers,
    words,
)
from bot.screens.kit.line_budget import PanelLine, Priority
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.idle import try_move
from game.idle.forecast import is_near
from game.idle.moves import Move, Verb
from game.state.save import Forecast
from game.systems.digger import feats, skills
from game.systems.omens import schedule
from game.systems.stores import goods

_CALLING = Button("Calling", navigation.Calling())


def feat_page(turn: Turn[object], message: str = "") -> Screen:
    game, key = turn.game, feats.of_digger(turn.game)
    if key is None:
        return frame.screen(turn, "Feat", message, "Only a calling has a feat.", rows=[[_CALLING]])
    content, feat, stages = game.content, game.content.feats[key], feats.terms(game, key)
    costs, shifts = stages[0].costs, stages[0].deal.shifts  # Only the first stage has a price.
    effects = (
        effect_words.describe_gains(content, stage, game.save.clock.pace) for stage in stages
    )
    can_act = feats.usable(game) is not None and not listing.cannot_act_line(turn)
    if_used = try_move.forecast_after_move(game, Move(Verb.FEAT)) if can_act else None
    use = Button(
        f"Use the {feat.name}",
        PerformFeat(),
        ButtonStyle.primary,
        disabled=not can_act,
        accepted_seconds=try_move.seconds_lost(game, if_used),
    )
    return frame.screen(
        turn,
        f"The {feat.name}",
        message,
        words.lines(f"{feat.pitch} *{feat.advice}*", status_text(turn)),
        words.lines(
            words.sentences(
                f"**Price:** {listing.deal_price(game, stages[0])}.",
                item_words.where_to_get(game, goods.lacking(game, costs)),
            ),
            *(f"- {words.capital(text)}." for text in effects),
            timers.surge_line_within(game, shifts) if can_act else "",
        ),
        words.lines(_forecast_change_text(turn, if_used), *_omen_lines(turn)),
        listing.cannot_act_line(turn),
        rows=[[use, _CALLING], frame.GO_TO],
    )


def status_text(turn: Turn[object]) -> str:
    """Say how many uses of the feat are stored, and when the next one comes."""
    game, count = turn.game, feats.stored_uses(turn.game)
    if game.run.is_dead:
        return f"{count} of {game.rules.feats.max_saved} in hand." if count else ""
    coming = time_words.after(turn, feats.seconds_to_next_use(game))
    cooldown = feats.seconds_until_ready(game)
    if not count:
        return f"It is ready {time_words.after(turn, cooldown)}."
    return words.sentences(
        f"**{count} of {game.rules.feats.max_saved} in hand.**",
        f"The next comes {coming}, and is lost if your hands are still full."
        if feats.is_full(game)
        else f"The next comes {coming}.",
        f"The last has run its course {time_words.after(turn, cooldown)}." if cooldown else "",
    )


def panel_lines(turn: Turn[object]) -> Iterator[PanelLine]:
    """Yield lines for a feat that is ready, and for a perk (a skill bonus) that can be chosen."""
    game = turn.game
    if feats.is_ready(game) and (key := feats.of_digger(game)):
        feat = game.content.feats[key]
        is_new = not game.save.training.feats_spent
        text = words.sentences(f"💥 Your **{feat.name}** is ready.", feat.pitch if is_new else "")
        priority = Priority.PRESSING if is_new or feats.is_full(game) else Priority.NOTABLE
        yield PanelLine(priority, text, [Button(feat.name, FeatPage())])
    if skills.offered_perks(game):
        yield _perk_choice(game)


def _perk_choice(game: Game) -> PanelLine:
    """Return the next pair of perks, each with the button that takes it."""
    perks = {key: game.content.perks[key] for key in skills.next_perk_choice(game)}
    returned = "The perks have changed, so you have your choices back."
    why = returned if game.save.training.perks_returned else "Practice has earned a perk."
    text = words.lines(
        f"✨ {why} Choose one:",
        *(f"**{p.name}** · {feat_words.describe_perk_today(game, p)}" for p in perks.values()),
    )
    buttons = [Button(perk.name, ChoosePerk(key)) for key, perk in perks.items()]
    return PanelLine(Priority.PRESSING, text, buttons, is_choice=True)


def _forecast_change_text(turn: Turn[object], if_used: Forecast | None) -> str:
    if if_used is None:
        return ""
    gain = try_move.compare(turn.game.save.forecast, if_used)
    if abs(gain.seconds) < try_move.MIN_SHOWN_SECONDS:
        return "**Used now,** it leaves the forecast as it is."
    span = forecast_words.gain_span(turn, gain)
    if gain.seconds > 0:
        return f"**Used now,** it buys {'' if gain.at_least else 'about '}{span}."
    is_new_risk = not is_near(turn.game, turn.game.save.forecast)
    return words.lines(
        f"⚠️ **Used now,** it brings the end {span} closer.",
        forecast_words.line_end_warning(turn.game, if_used) if is_new_risk else "",
    )


def _omen_lines(turn: Turn[object]) -> Iterator[str]:
    """Yield a line for each known omen (a mood of the Maw), to help the player time the feat."""
    game = turn.game
    for known in [] if game.run.is_dead else schedule.upcoming(game):
        omen = game.content.omens[known.id]
        when = time_words.when(turn, time_words.dawn_of(turn, known.day))
        state = "is here" if known.day <= game.run.days_survived else f"comes {when}"
        yield f"🔮 {words.capital(omen.name)} {state}. {omen_words.describe(game.content, omen)}"
