"""Black Hollow: its mouth, each chamber on the way down, and the homecoming."""

from discord import ButtonStyle

from bot.routes.gambles import EnterHollow, LeaveHollow, TakeDoor
from bot.screens.kit import forecast_words, frame, listing, stakes, time_words, words
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death
from bot.turns.turn import Turn
from game.lifecycle import hollow
from game.state.sections import Expedition
from game.units import FOOD, WATER

_TITLE = "Black Hollow"


def black_hollow(turn: Turn[object], lead: str = "") -> Screen:
    expedition = turn.game.save.hollow.expedition
    return _chamber(turn, expedition, lead) if expedition else _mouth(turn, lead)


def stepped(turn: Turn[hollow.Homecoming | None]) -> Screen:
    return _homecoming(turn, turn.result) if turn.result else black_hollow(turn)


def _homecoming(turn: Turn[object], trip: hollow.Homecoming) -> Screen:
    """The result comes first, and then all that happened at home meanwhile."""
    game = turn.game
    if not trip.chambers:
        return _mouth(turn, "**You turned back at the mouth.** No time has passed.")
    loot, chambers = words.goods(game.content, trip.loot), trip.chambers
    if trip.banked:
        result = frame.outcome(
            turn, f"You climbed out with the loot of {words.count(chambers, 'chamber')}."
        )
    else:
        dropped = f"Dropped in the dark: {loot}." if loot else "You had nothing to drop."
        did = f"Something woke in the {words.ordinal(chambers)} chamber, and you ran."
        result = frame.outcome(turn, did, dropped)
    away = time_words.span(turn, hollow.seconds_away(game, chambers))
    return frame.screen(
        turn,
        _TITLE,
        "**You came home to a grave.** The panel tells how it happened."
        if game.run.is_dead
        else words.lines(forecast_words.left(turn), _sealed(turn)),
        first=f"{result}\nThe trip took {away}.",
        rows=[death.ways_on(game) if game.run.is_dead else [], frame.GO_TO],
    )


def _mouth(turn: Turn[object], lead: str) -> Screen:
    game, rules = turn.game, turn.game.rules.hollow
    needs = listing.unmet(game, rules.needs)
    barred = (
        listing.standstill(turn)
        or (f"🔒 To find the way in, {needs}." if needs else "")
        or _sealed(turn)
        or ("The way opens once you choose a `/calling`." if game.run.tutorial_clock_frozen else "")
    )
    enter = Button("Go down", EnterHollow(), ButtonStyle.primary)
    each, sealed = (time_words.span(turn, s) for s in (rules.chamber_seconds, rules.sealed_seconds))
    return frame.screen(
        turn,
        _TITLE,
        lead,
        "*A stair under the village, older than the village.*\n"
        f"It has {words.count(rules.chambers, 'chamber')}, each richer and riskier than the last. "
        "Turn for home and you keep the loot. Bust, and you drop it all. Either way the village "
        f"lives through **{each}** for each chamber, at once "
        f"and without you. Then the way is sealed for {sealed}.",
        barred
        or words.lines(forecast_words.left(turn), "The clock stops while you choose your way."),
        rows=[[] if barred else [enter], frame.GO_TO],
    )


def _chamber(turn: Turn[object], expedition: Expedition, lead: str) -> Screen:
    game, passed = turn.game, expedition.chambers
    content, ways = game.content, hollow.ways_on(game)
    here = content.chambers[hollow.chamber(game, passed)] if passed else None
    doors = [
        Button(
            f"{content.doors[way.door].name} ({words.percent(way.risk)} risk)",
            TakeDoor(way.door),
        )
        for way in ways
    ]
    leave = Button(
        "Bank and go home" if passed else "Turn back", LeaveHollow(), ButtonStyle.success
    )
    return frame.screen(
        turn,
        words.dotted(_TITLE, f"chamber {passed} of {game.rules.hollow.chambers}" if passed else ""),
        lead,
        f"**{words.capital(here.name)}.** *{here.blurb}*"
        if here
        else "You stand at the stair's head.",
        listing.section(
            "Home now",
            f"You keep {words.goods(content, expedition.loot)}.",
            _at_home(turn, passed),
        )
        if passed
        else "",
        listing.section(
            "One chamber more",
            *(
                f"{content.doors[way.door].name}: {words.goods(content, way.loot, '+')}, "
                f"**{words.percent(way.risk)}** to bust"
                for way in ways
            ),
            _at_home(turn, passed + 1),
        )
        if ways
        else "This is the bottom. There is only the way back.",
        stakes.of_line(game),
        rows=[doors, [leave]],
    )


def _at_home(turn: Turn[object], chambers: int) -> str:
    game, forecast = turn.game, turn.game.save.forecast
    seconds = hollow.seconds_away(game, chambers)
    away, back_at = f"{time_words.span(turn, seconds)} away", game.save.clock.seconds + seconds
    if not hollow.village_lasts(game, chambers):
        return f"⚠️ {away}: **the village will not last.** You would come home to a grave."
    moments = {FOOD: forecast.food_out_at, WATER: forecast.water_out_at}
    out = words.series(good for good, at in moments.items() if at is not None and at <= back_at)
    if forecast.death_at:
        spare = time_words.span(turn, forecast.death_at - back_at)
        lasts = f"{away}: the village will last, with {spare} to spare."
    else:
        lasts = f"{away}: the village will last."
    return words.sentences(lasts, f"It runs out of {out}." if out else "")


def _sealed(turn: Turn[object]) -> str:
    opens_at = turn.game.save.hollow.opens_at
    is_sealed = opens_at > turn.game.save.clock.seconds
    return f"The way is sealed. It opens {time_words.when(turn, opens_at)}." if is_sealed else ""
