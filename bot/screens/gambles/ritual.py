"""The Astrolabe. Its screen is the question, and nothing happens until it is answered."""

from discord import ButtonStyle

from bot.routes.gambles import HoldRitual
from bot.screens.kit import frame, listing, time_words, uses, words
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game import dawns
from game.systems.mine import ritual
from game.systems.people import village
from game.systems.stores import goods
from game.units import DAY


def astrolabe(turn: Turn[object], lead: str = "") -> Screen:
    game, cost = turn.game, ritual.price(turn.game)
    needs, days = listing.unmet(game, game.rules.ritual.needs), game.save.village.ritual_days
    echoes = dawns.seconds_to(game, days)
    barred = (
        listing.standstill(turn)
        or (f"🔒 To hold it, {needs}. `/help buildings` tells how." if needs else "")
        or (
            f"The village is still paying. The last toll falls {time_words.after(turn, echoes)}."
            if days
            else ""
        )
    )
    hold = Button("Hold the ritual", HoldRitual(), ButtonStyle.danger)
    return frame.screen(
        turn,
        "The Astrolabe",
        lead,
        "Its ritual sows the deep strata with fresh veins of exotics, and villagers die of it.",
        words.lines(
            f"The {words.ordinal(game.run.astrolabe_uses + 1)} ritual costs "
            f"{listing.against_stock(game, cost)}.",
            "" if barred else uses.where_to_get(game, goods.lacking(game, cost)),
            _toll(turn),
        ),
        barred or "**Hold it? It cannot be undone.**",
        rows=[[] if barred else [hold], frame.GO_TO],
    )


def held(turn: Turn[None]) -> Screen:
    return astrolabe(turn, frame.outcome(turn, "The Astrolabe turned, and the ground changed."))


def _toll(turn: Turn[object]) -> str:
    game, rules = turn.game, turn.game.rules.ritual
    toll = village.ritual_toll(game)
    return (
        f"It takes about **{words.count(toll, 'soul')}** at each of "
        f"{words.count(rules.toll_days, 'dawn')} ({time_words.span(turn, rules.toll_days * DAY)}). "
        f"A {words.name(game.content, rules.dose)} saves one soul, up to "
        f"{words.percent(rules.curable_share)} of each toll. "
        f"You have {goods.held(game, rules.dose):,}."
    )
