"""The village hall: the elders' verdict, their goal, the open request and the scout."""

from discord import ButtonStyle

from bot.routes.places import WallSite
from bot.routes.village import AnswerRequest, Trade
from bot.screens.kit import frame, listing, returns, timers, words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.content.village import Answer
from game.core import Game
from game.state.sections import Judgement
from game.systems import unlocks
from game.systems.people import council, scout, village
from game.systems.siege import walls
from game.units import DAY, FOOD, GOLD, RATION, SOULS, WATER, times

_REASONS = {
    Judgement.THRIVING: ("it has food, water, room and safety", ""),
    Judgement.EMPTY: ("nobody is left", ""),
    Judgement.MOURNING: ("it is still mourning the breach", "Only time mends that."),
    Judgement.FOOD: ("too little food is in store", "Gather some, or build a way to get it."),
    Judgement.WATER: ("too little water is in store", "Gather some, or build a way to get it."),
    Judgement.CROWDED: ("every roof is full", "It grows only as far as its shelters allow."),
    Judgement.UNSAFE: ("the wall is too thin to trust", "Raise it."),
    Judgement.COLD: ("a hearth has gone cold", "Refill it, and keep fuel in store."),
    Judgement.TERROR: ("the Maw is at the gate", "Raise the wall."),
}
_COURSES = {Judgement.THRIVING: "grow", Judgement.COLD: "shrink", Judgement.TERROR: "shrink"}


def hall(turn: Turn[object], lead: str = "") -> Screen:
    game, key = turn.game, turn.game.save.council.request
    answers = [
        Button("Fulfil", AnswerRequest(fulfil=True), ButtonStyle.primary),
        Button("Deny", AnswerRequest(fulfil=False)),
    ]
    orders = [Button("Standing orders", WallSite())] * game.save.standing_orders.unlocked
    return frame.screen(
        turn,
        f"The village · {words.count(game.save.village.population, 'soul')}",
        lead,
        listing.standstill(turn),
        words.lines(_verdict(turn), timers.perils(game), _growth(game)),
        _request(turn, key) if key else "",
        _goal(game),
        _scout(turn),
        _standing_orders(game),
        rows=[[*answers * bool(key), *orders], _offers(game), frame.GO_TO],
    )


def dealt(turn: Turn[object], did: str) -> Screen:
    """After a request or a trade, which may move food, water and souls as well as materials."""
    content, tally = turn.game.content, turn.game.tally
    given = {FOOD: tally.village_food // RATION, WATER: tally.village_water // RATION}
    spilled = {FOOD: tally.food_spilled // RATION, WATER: tally.water_spilled // RATION}
    changes = words.dotted(
        returns.gains(content, tally),
        words.goods(content, {SOULS: tally.villagers_joined}, "+"),
        words.goods(content, {**tally.resources_spent, **given, SOULS: tally.villagers_left}, "−"),
        (lost := words.goods(content, spilled)) and f"{lost} overflowed the stores",
    )
    return hall(turn, frame.outcome(turn, did, changes))


def _verdict(turn: Turn[object]) -> str:
    game, state = turn.game, turn.game.save.village
    if game.run.tutorial_clock_frozen:
        return "The elders meet each dawn. No dawn comes until you choose a `/calling`."
    last = ""
    # A flight of nobody would read as holding. An heir's arrival clears the last dawn's count.
    if state.judgement and (state.change or _COURSES.get(state.judgement) != "shrink"):
        change = state.change
        course = f"{'grew' if change > 0 else 'shrank'} by {abs(change)}" if change else "held"
        last = f"At the last dawn the village **{course}**: {_REASONS[state.judgement][0]}."
    if game.run.is_dead:
        return last
    now, dawn = village.verdict(game), words.after(turn, DAY - game.save.clock.day_seconds)
    reason, remedy = _REASONS[now]
    meeting = f"The elders meet {dawn}."
    if last and now is state.judgement:
        return words.lines(f"{last} {remedy}".rstrip(), meeting)
    outlook = f"As things stand the village will **{_COURSES.get(now, 'hold')}**: {reason}."
    return words.lines(last, f"{meeting} {outlook} {remedy}".rstrip())


def _growth(game: Game) -> str:
    rules = game.rules.village
    number = game.save.village.peak // rules.milestone_souls + 1
    reward = words.goods(game.content, times(rules.milestone_gives, number))
    return (
        f"There is room for {game.mods.housing:,}. "
        f"The milestone at {number * rules.milestone_souls:,} souls brings {reward}."
    )


def _goal(game: Game) -> str:
    key = council.current_goal(game)
    if key is None:
        return "The elder has nothing left to teach." * game.run.village_chain_done
    goal, chain = game.content.goals[key], game.content.goals
    done, whole = unlocks.progress(game, goal.needs), goal.needs.at_least
    reward = returns.reward(game.content, key)
    return listing.section(
        f"The elder's goal ({game.save.council.goal + 1} of {len(chain)})",
        words.dotted(
            f"**{goal.name}**",
            f"{done:,}/{whole:,}" if whole > 1 else "",
            reward and f"reward: {reward}",
        ),
        f"*{goal.blurb}*",
    )


def _request(turn: Turn[object], key: str) -> str:
    game, request = turn.game, turn.game.content.requests[key]
    days = game.save.council.request_day - game.run.days_survived
    return listing.section(
        request.name,
        f"*{request.text}*",
        f"**Fulfil:** {_terms(game, request.fulfil)}",
        f"**Deny:** {_terms(game, request.deny)}",
        f"*It lapses {words.after(turn, days * DAY - game.save.clock.day_seconds)}, at no cost.*",
    )


def _terms(game: Game, answer: Answer) -> str:
    takes, gives = (
        listing.against_stock(game, answer.takes),
        words.goods(game.content, answer.gives),
    )
    return words.dotted(takes and f"costs {takes}", gives and f"brings {gives}") or "no change"


def _scout(turn: Turn[object]) -> str:
    game = turn.game
    if game.run.tutorial_clock_frozen:
        return ""
    when = words.after(turn, scout.seconds_to_change(game))
    if scout.visit(game) is None:
        return f"The scout comes to trade for gold {when}."
    lots = scout.offers(game)
    pack = f"has {words.count(len(lots), 'offer')} in the menu below" if lots else "has traded all"
    gold = game.save.inventory.get(GOLD, 0)
    return listing.section(
        "The scout", f"The scout {pack}, and leaves {when}. You have {gold:,} gold."
    )


def _offers(game: Game) -> Menu:
    content, options = game.content, []
    for lot in scout.offers(game)[: listing.MENU_ENTRIES]:
        takes, gives = words.goods(content, lot.takes), words.goods(content, lot.gives)
        options.append(
            Option(
                f"Buy {gives} for {takes}" if GOLD in lot.takes else f"Sell {takes} for {gives}",
                Trade(scout.visit(game) or 0, lot.number),
                f"Takes {listing.against_stock(game, lot.takes)}",
            )
        )
    return Menu("Trade with the scout…", options)


def _standing_orders(game: Game) -> str:
    orders = game.save.standing_orders
    if not (orders.unlocked and orders.materials):
        return "The villagers have no orders to raise wall." * orders.unlocked
    blocks = words.count(walls.labour(game), "block")
    return f"Under standing orders the villagers raise up to {blocks} of wall each dawn."
