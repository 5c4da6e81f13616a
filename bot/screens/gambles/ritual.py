"""The screen of the Astrolabe, a building whose ritual adds rare ore and kills villagers.

The screen states the cost and serves as the confirmation: its button performs the ritual.
"""

from discord import ButtonStyle

from bot.routes.encounters import HoldRitual
from bot.screens.kit import effect_words, frame, item_words, listing, time_words, words
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game.systems.mine import ritual
from game.systems.people import village
from game.systems.stores import goods
from game.units import DAY


def astrolabe(turn: Turn[object], message: str = "") -> Screen:
    game, cost = turn.game, ritual.price(turn.game)
    needs = listing.unmet_text(game, game.rules.ritual.needs)
    toll_days = game.save.village.ritual_days  # Days of deaths left from the last ritual.
    toll_ends = time_words.after(turn, game.seconds_to_dawn(toll_days)) if toll_days else ""
    why_not = (
        listing.cannot_act_line(turn)
        or (f"🔒 To hold it, {needs}. `/help buildings` tells how." if needs else "")
        or (f"The village is still paying. The last toll falls {toll_ends}." if toll_days else "")
    )
    bonus = effect_words.describe(game.content, game.rules.ritual.effects)
    perform = Button("Hold the ritual", HoldRitual(), ButtonStyle.danger)
    return frame.screen(
        turn,
        "The Astrolabe",
        message,
        "Its ritual puts fresh veins of rare ore in the deep strata, and villagers die of it. "
        f"Each also gives, for good: **{bonus}**.",
        words.lines(
            f"The {words.ordinal(game.run.astrolabe_uses + 1)} ritual costs "
            f"{listing.cost_and_stock(game, cost)}.",
            "" if why_not else item_words.where_to_get(game, goods.lacking(game, cost)),
            _toll_text(turn),
        ),
        why_not or "**Hold it? It cannot be undone.**",
        rows=[[] if why_not else [perform], frame.GO_TO],
    )


def after_ritual(turn: Turn[None]) -> Screen:
    return astrolabe(turn, frame.result_text(turn, "The Astrolabe turned, and the ground changed."))


def _toll_text(turn: Turn[object]) -> str:
    game, rules = turn.game, turn.game.rules.ritual
    toll = village.ritual_toll(game)
    return (
        f"It takes about **{words.count(toll, 'soul')}** at each of "
        f"{words.count(rules.toll_days, 'dawn')} ({time_words.span(turn, rules.toll_days * DAY)}). "
        f"A {words.name(game.content, rules.dose)} saves one soul, up to "
        f"{words.percent(rules.curable_share)} of each toll. "
        f"You have {goods.in_stock(game, rules.dose):,}."
    )
