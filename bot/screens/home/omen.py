"""The omen's page: what is coming, the ways to answer it, and how its trial stands."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.art import pictures
from bot.routes import places
from bot.routes.omens import MakeOffering
from bot.screens.kit import (
    effect_words,
    frame,
    listing,
    omen_words,
    time_words,
    timers,
    uses,
    words,
)
from bot.screens.kit.matters import Matter, Part, Rank
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.state.omens import Trial, Way
from game.systems.effects import deals
from game.systems.effects.deals import Terms
from game.systems.omens import almanac, trials
from game.systems.omens.almanac import Foretold
from game.systems.omens.trials import Progress
from game.systems.stores import goods

_PLACES = {
    Way.RAISED: Button("Wall", places.WallSite()),
    Way.DUG: Button("Mine", places.DigSite()),
    Way.GATHERED: Button("Surface", places.GatherSite()),
    Way.CRAFTED: Button("Workshop", places.Workshop()),
    Way.EXPLORED: Button("Black Hollow", places.BlackHollow()),
    Way.KEPT: Button("Stores", places.Stores()),
}


def omen_page(turn: Turn[object], lead: str = "") -> Screen:
    game, trial = turn.game, turn.game.save.omens.trial
    known = [] if game.run.is_dead or game.run.tutorial_clock_frozen else almanac.known(game)
    if not (trial and known):
        return _between(turn, lead, known)
    omen, parts = game.content.omens[trial.id], trials.progress(game, trial)
    return frame.screen(
        turn,
        words.capital(omen.name),
        lead,
        words.lines(
            f"*{omen.blurb if trials.has_begun(game, trial) else omen.sign}*",
            _timing(turn, trial),
            "The village is spared it." if trials.is_lifted(game, trial) else "",
        ),
        words.lines(_standing(turn, trial), *(_answer(turn, trial, part) for part in parts)),
        words.lines(*(_foretold(turn, later) for later in known[1:]), _record(game)),
        listing.standstill(turn),
        rows=[[*_buttons(turn, trial, parts)], frame.GO_TO],
        picture=pictures.cross_section(game),
    )


def offered(turn: Turn[Terms]) -> Screen:
    return omen_page(turn, omen_words.offered(turn, turn.result))


def on_the_panel(turn: Turn[object]) -> Iterator[Matter]:
    game, trial = turn.game, turn.game.save.omens.trial
    if trial is None or game.run.days_survived < game.rules.omens.told_of_day:
        return
    name, score = words.capital(game.content.omens[trial.id].name), trials.score(game, trial)
    if trials.has_begun(game, trial):
        left = time_words.until(turn, _end(game, trial))
        text = f"🔮 **{name}** is here for {left}. Trial: {score}%."
    else:
        wait = time_words.until(turn, omen_words.dawn_of(game, trial.day))
        text = f"🔮 **{name}** comes in {wait}. Trial: {score}%."
    is_won = trials.marks(game, score) == len(game.rules.omens.marks)
    rank = Rank.NOTABLE if is_won else Rank.PRESSING
    yield Matter(rank, text, [Button("Omen", places.OmenPage())], Part.OUTLOOK)


def _between(turn: Turn[object], lead: str, known: list[Foretold]) -> Screen:
    game = turn.game
    opens = known and omen_words.dawn_of(game, known[0].day - almanac.lead_days(game))
    return frame.screen(
        turn,
        "Omens",
        lead,
        "The Maw has moods, and the elders can read them from a long way off. Each sets a trial, "
        "and a trial done well slows the Maw for good. `/help omens` tells of them all.",
        words.lines(
            *(_foretold(turn, later) for later in known),
            f"The next trial opens {time_words.when(turn, opens)}."
            if opens
            else "No omen is in sight.",
            _record(game),
        ),
        listing.standstill(turn),
        rows=[frame.GO_TO],
    )


def _end(game: Game, trial: Trial) -> int:
    return omen_words.dawn_of(game, trial.day + game.rules.omens.days)


def _timing(turn: Turn[object], trial: Trial) -> str:
    game = turn.game
    omen, end = game.content.omens[trial.id], _end(game, trial)
    kind, stakes = "A chance" if omen.chance else "A threat", omen_words.stakes(game.content, omen)
    if trials.has_begun(game, trial):
        return f"{kind}, which ends {time_words.when(turn, end)}. {stakes}"
    start = omen_words.dawn_of(game, trial.day)
    length = time_words.span(turn, end - start)
    return f"{kind}, which begins {time_words.when(turn, start)} and lasts {length}. {stakes}"


def _standing(turn: Turn[object], trial: Trial) -> str:
    game, rules = turn.game, turn.game.rules.omens
    score = trials.score(game, trial)
    earned = trials.marks(game, score)
    return words.sentences(
        f"**Trial: {score}%, {omen_words.marks(earned)}.**",
        *(f"The next mark is at {needed}%." for needed in rules.marks[earned : earned + 1]),
        f"It is judged {time_words.when(turn, _end(game, trial))}, and each mark takes "
        f"{words.percent(rules.mark_holds_back)} of a day's growth off the bite, for good.",
    )


def _answer(turn: Turn[object], trial: Trial, part: Progress) -> str:
    game, answer = turn.game, part.answer
    head = f"{words.bar(part.done, part.aim, 5)} **{answer.name}** ({part.done:,}/{part.aim:,})"
    if part.way is not Way.OFFERED:
        return f"{head}: {omen_words.task(game.content, part.way, answer, f'{part.aim:,}')}."
    terms = trials.offering(game, trial)
    if terms is None:
        return f"{head}: no more can be done."
    price = listing.whole_price(game, terms)
    brings = effect_words.brings(game.content, terms, game.save.clock.pace)
    return words.sentences(
        f"{head}: {price} → {brings}." if brings else f"{head}: {price}.",
        omen_words.conditions(answer),
        "" if answer.lifts else "It costs more each time.",
        uses.where_to_get(game, goods.lacking(game, terms.costs)),
        timers.surge_within(game, terms.deal.shifts) if deals.can_pay(game, terms) else "",
    )


def _buttons(turn: Turn[object], trial: Trial, parts: list[Progress]) -> Iterator[Button]:
    game = turn.game
    for part in parts:
        if part.way is not Way.OFFERED:
            yield _PLACES[part.way]
        elif (terms := trials.open_offering(game)) and not listing.standstill(turn):
            is_short = not deals.can_pay(game, terms)
            offer = MakeOffering(trial.id)
            yield Button(part.answer.name, offer, ButtonStyle.primary, disabled=is_short)


def _foretold(turn: Turn[object], later: Foretold) -> str:
    game = turn.game
    omen, when = (
        game.content.omens[later.id],
        time_words.when(turn, omen_words.dawn_of(game, later.day)),
    )
    return f"**{words.capital(omen.name)}** comes {when}. {omen_words.stakes(game.content, omen)}"


def _record(game: Game) -> str:
    if not (met := game.save.omens.met):
        return ""
    last, total = met[-1], sum(one.marks for one in met)
    return (
        f"The trial of {game.content.omens[last.id].name} ended at {last.score}%, for "
        f"{omen_words.marks(last.marks)}. The line has {omen_words.marks(total)} in all."
    )
