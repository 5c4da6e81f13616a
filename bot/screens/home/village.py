"""/village: why the village grows or shrinks, the elder's goal and the open tale.

Each dawn the elders give a `Judgement`, which decides if the number of souls (villagers) changes.
A goal is a task with a reward, and a tale is a story with a choice.
"""

from bot.routes.navigation import WallSite
from bot.screens.home import tale
from bot.screens.kit import forecast_words, frame, headlines, listing, time_words, words
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.state.village import Judgement
from game.systems import unlocks
from game.systems.digger import death
from game.systems.people import elder_goals, souls, village
from game.systems.siege import walls

_REASONS_AND_REMEDIES = {
    Judgement.THRIVING: ("it has food, water, room and safety", ""),
    Judgement.EMPTY: ("nobody is left", ""),
    Judgement.MOURNING: ("it is still mourning the breach", "Only time mends that."),
    Judgement.FOOD: ("too little food is in store", "Gather some, or build a way to get it."),
    Judgement.WATER: ("too little water is in store", "Gather some, or build a way to get it."),
    Judgement.CROWDED: ("every roof is full", "It grows only as far as its shelters allow."),
    Judgement.GOING_DOWN: ("no child is born once the refuge is in use", ""),
    Judgement.UNSAFE: ("the wall is too thin to trust", "Raise it."),
    Judgement.COLD: ("a hearth has gone cold", "Refill it, and keep fuel in store."),
    Judgement.TERROR: ("the Maw is at the gate", "Raise the wall."),
}
_TRENDS = {Judgement.THRIVING: "grow", Judgement.COLD: "shrink"}


def village_page(turn: Turn[object], result_text: str = "") -> Screen:
    game, tale_lines = turn.game, list(tale.panel_lines(turn))
    title = f"The village · {words.count(game.save.village.population, 'soul')}"
    cannot_act = listing.cannot_act_line(turn)
    if death.line_has_ended(game):
        peak = f"At its greatest it had {words.count(game.save.village.peak, 'soul')}."
        return frame.screen(turn, title, result_text, cannot_act, peak, rows=[frame.GO_TO])
    tale_buttons = [button for line in tale_lines for button in line.buttons]
    orders = [Button("Standing orders", WallSite())] if game.save.standing_orders.unlocked else []
    return frame.screen(
        turn,
        title,
        result_text,
        cannot_act,
        words.lines(
            _judgement_text(turn), forecast_words.line_end_warning(game), _growth_text(game)
        ),
        words.lines(*(line.text for line in tale_lines), *tale.pending_outcome_lines(turn)),
        _goal_text(game),
        _standing_orders_text(game),
        rows=[[*tale_buttons, *orders], frame.GO_TO],
    )


def tale_or_village_page(turn: Turn[object], result_text: str = "") -> Screen:
    return (tale.page if turn.game.save.council.request else village_page)(turn, result_text)


def _judgement_text(turn: Turn[object]) -> str:
    game, state = turn.game, turn.game.save.village
    if game.run.tutorial_clock_frozen:
        return "The elders meet each dawn. No dawn comes until you choose a `/calling`."
    last_dawn = ""
    # An heir's arrival zeroes `change`. After a COLD dawn the text would then wrongly say "held".
    if state.judgement and (state.change or state.judgement is not Judgement.COLD):
        last_dawn = _last_dawn_text(state.change, _REASONS_AND_REMEDIES[state.judgement][0])
    if game.run.is_dead:
        return last_dawn
    coming, dawn = village.verdict(game), time_words.after(turn, game.seconds_to_dawn())
    reason, remedy = _REASONS_AND_REMEDIES[coming]
    meeting = f"The elders meet {dawn}."
    if last_dawn and coming is state.judgement:
        return words.lines(words.sentences(last_dawn, remedy), meeting)
    outlook = f"As things stand the village will **{_TRENDS.get(coming, 'hold')}**: {reason}."
    return words.lines(last_dawn, words.sentences(meeting, outlook, remedy))


def _last_dawn_text(change: int, reason: str) -> str:
    if change > 0:
        return f"At the last dawn the village **grew by {change}**: {reason}."
    if change < 0:
        return f"At the last dawn the village **shrank by {-change}**: {reason}."
    return f"At the last dawn the village **held**: {reason}."


def _growth_text(game: Game) -> str:
    rules = game.rules.village
    milestone = game.save.village.peak // rules.milestone_souls + 1
    reward = words.goods(game.content, souls.milestone_reward(game, milestone))
    return (
        f"There is room for {game.mods.housing:,}. "
        f"The milestone at {milestone * rules.milestone_souls:,} souls brings {reward}."
    )


def _goal_text(game: Game) -> str:
    key = elder_goals.current_goal(game)
    if key is None:
        return "The elder has nothing left to teach." if game.run.village_chain_done else ""
    goal, chain = game.content.goals[key], game.content.goals
    done, target = unlocks.progress(game, goal.needs), goal.needs.at_least
    reward = headlines.goal_reward_text(game.content, key)
    return listing.section(
        f"The elder's goal ({game.save.council.goal + 1} of {len(chain)})",
        words.dotted(
            f"**{goal.name}**",
            f"{done:,}/{target:,}" if target > 1 and done < target else "",
            "done, and paid at dawn or after your next action" if done >= target else "",
            f"reward: {reward}" if reward else "",
        ),
        f"*{goal.blurb}*",
    )


def _standing_orders_text(game: Game) -> str:
    orders = game.save.standing_orders
    if not (orders.unlocked and orders.materials):
        return "The villagers have no orders to raise wall." if orders.unlocked else ""
    blocks = words.count(walls.blocks_per_dawn(game), "block")
    return f"Under standing orders the villagers raise up to {blocks} of wall each dawn."
