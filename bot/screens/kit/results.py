"""Describes the result of each of the digger's actions, for the top of the next screen.

A shift is one unit of hand work. A tile is one square of the mine.
"""

from bot.screens.kit import feat_words, frame, time_words, words
from bot.turns.turn import Turn
from game.core import Game
from game.grid import DEPTH, WIDTH
from game.idle import deliveries
from game.state.digger import DEEPER
from game.state.run import Cause
from game.systems.digger.gathering import GatherResult
from game.systems.mine import digging
from game.systems.mine.digging import DigResult
from game.systems.siege import walls
from game.systems.siege.walls import WallResult
from game.systems.stores.accounting import totals_of
from game.systems.works.crafts import OrderResult


def dig_goal_text(game: Game, goal: str) -> str:
    """Return the words that follow "dig" for a goal, such as `for iron` or `deeper`."""
    if goal != DEEPER:
        return f"for {words.name(game.content, goal)}"
    depth = game.run.depth_reached
    if depth >= DEPTH - 1:
        return "the deepest rock"
    deepest_queued_row = max(game.save.tasks.positions, default=0) // WIDTH
    queue_goes_deeper = deepest_queued_row > depth
    return "sideways" if digging.is_at_pick_limit(game) and not queue_goes_deeper else "deeper"


def exhausted_goal_line(game: Game) -> str:
    if not digging.is_goal_exhausted(game):
        return ""
    name = words.name(game.content, game.save.tasks.goal)
    return f"⛏️ No more {name} is in reach. Choose another goal."


def describe_dig(turn: Turn[object], work: DigResult) -> str:
    game = turn.game
    goal, planned = dig_goal_text(game, work.goal), words.count(work.planned, "tile")
    tiles, shifts = words.count(game.tally.tiles_dug, "tile"), words.count(work.shifts, "shift")
    rubble = words.count(work.cleared, "tile")
    if not work.shifts:
        done = f"Planned {planned}, digging {goal}."
    elif work.cleared and game.tally.tiles_dug:
        done = f"Cleared {rubble} of rubble and dug {tiles} in {shifts}."
    elif work.cleared:
        done = f"Cleared {rubble} of rubble from the shaft in {shifts}."
    elif game.tally.tiles_dug:
        done = f"Dug {tiles} in {shifts}."
    else:
        done = f"Spent {shifts} on one hard tile, which has yet to give."
    dropped = f"The old plan's {words.count(work.dropped, 'tile')} left the queue."
    return frame.result_text(turn, words.sentences(done, dropped if work.dropped else ""))


def describe_gather(turn: Turn[object], gathering: GatherResult) -> str:
    content = turn.game.content
    good = content.forage[gathering.forage].gives
    kept = max(0, gathering.amount - totals_of(turn.game.tally).wasted.get(good, 0))
    goods = words.amount(content, good, kept)
    return frame.result_text(turn, f"Gathered {goods} in {words.count(gathering.shifts, 'shift')}.")


def describe_wall(turn: Turn[object], wall: WallResult) -> str:
    goods = words.amount(turn.game.content, wall.material, wall.blocks)
    replaced = f"{words.count(wall.replaced, 'weaker block')} came down." if wall.replaced else ""
    done = f"Raised {goods} into the {wall.side} wall."
    (front,) = (front for front in turn.game.save.maw.fronts if front.side is wall.side)
    is_full = walls.blocks_in(front.layers) >= walls.capacity(turn.game)
    detail = words.sentences(replaced, "It is full." if is_full else "")
    return words.lines(frame.result_text(turn, done, detail), _why_no_time_gained(turn, wall))


def _why_no_time_gained(turn: Turn[object], wall: WallResult) -> str:
    """If the new wall did not delay the forecast death, say why: it would look like a bug."""
    save, before = turn.game.save, turn.forecast_before.death_at
    after, orders = save.forecast.death_at, save.standing_orders
    if after is None or before is None or after > before:
        return ""
    if save.forecast.cause is not Cause.MAW_BREACH:
        return "It bought no time: the stores give out before the wall does."
    if orders.unlocked and wall.material in orders.materials:
        return "*The villagers were going to raise those blocks under their standing orders.*"
    return "It bought no time: the other front falls first." if len(save.maw.fronts) > 1 else ""


def output_text(game: Game, key: str, amount: int) -> str:
    """Describe what a craft order makes. An effect may reduce that to less than one whole item."""
    if amount:
        return words.amount(game.content, key, amount)
    return f"part of one {words.name(game.content, key)}"


def describe_order(turn: Turn[object], order: OrderResult) -> str:
    game, key = turn.game, order.recipe
    made = deliveries.last_batches_yield(game, key, order.batches)
    usual = order.batches * game.content.recipes[key].amount
    wait = time_words.wait(turn, order.seconds)
    why = ""
    if made != usual:
        why = f"Without the effects on your workshop, this order would make {usual:,}."
    if made < usual:
        why += " Any part of one that is left over counts towards your next order."
    return frame.result_text(turn, f"Ordered {output_text(game, key, made)}, ready in {wait}.", why)


def describe_perk(turn: Turn[object], key: str) -> str:
    content = turn.game.content
    perk = content.perks[key]
    effects = words.capital(feat_words.describe_perk_today(turn.game, perk))
    return frame.result_text(turn, f"Learned “{perk.name}”.", f"*{perk.blurb}* {effects}.")


def describe_recovery(turn: Turn[object]) -> str:
    return frame.result_text(turn, "Spent a shift on an earlier digger's goods. The rest is gone.")


def describe_trim(turn: Turn[int]) -> str:
    return frame.result_text(turn, f"Dropped {words.count(turn.result, 'tile')} from the queue.")


def describe_release(turn: Turn[object]) -> str:
    return frame.result_text(turn, "From its next press, Work chooses what to dig for.")


def describe_standing_orders(turn: Turn[object]) -> str:
    return frame.result_text(turn, "The villagers have their orders.")
