"""The wall's page: the state of each front, the blocks that can be added, and standing orders.

A front is a side of the village that the Maw (the monster) attacks. Its bite is the HP that it eats
in a game day. Standing orders tell the villagers which blocks to add each dawn.
"""

from collections import Counter
from collections.abc import Sequence

from discord import ButtonStyle

from bot.routes import navigation
from bot.routes.work import OrderMaterials, OrderReserve, RaiseWall
from bot.screens.kit import (
    forecast_words,
    frame,
    icons,
    listing,
    relic_words,
    time_words,
    tutorial_words,
    words,
)
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Row, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.idle import offers, try_move
from game.idle.forecast import is_near
from game.idle.moves import Move, Verb
from game.state.run import Cause
from game.state.siege import Front
from game.systems.siege import maw, walls
from game.units import DAY, HP, WHOLE, ceil_div

_RESERVES = (0, 20, 50, 100, 200, 500)  # Choices of how much of each block villagers leave alone.
_MAX_TIMED_ENTRIES = 3  # The most menu entries that show how much time they would gain.


def wall_page(turn: Turn[object], side: str | None = None, message: str = "") -> Screen:
    """Return the page. Its menu adds blocks to `side`, or by default to the weakest front."""
    game, tutorial_step = turn.game, tutorial_words.opening_step(turn.game)
    fronts = game.save.maw.fronts
    named = next((front for front in fronts if front.side == side), None)
    front = named or walls.weakest_front(game)
    entries = raise_options(turn, front)
    other_sides = [
        Button(f"{other.side.title()} wall", navigation.WallSite(other.side))
        for other in fronts
        if other is not front
    ]
    return frame.screen(
        turn,
        "The wall",
        message,
        tutorial_step.text,
        forecast_words.time_left(turn),
        *(_describe_front(turn, each) for each in fronts),
        words.lines(
            _eaten_faster_text(game),
            _toughness_text(game),
            relic_words.relief_cap_text(game),
            _standing_orders_text(turn),
            _replacement_warning(game, front, entries)
            if entries
            else _why_nothing_to_raise(game, front),
        ),
        rows=[
            tutorial_step.buttons or _quick_raise_button(game, front),
            Menu(f"Raise the {front.side} wall…", entries),
            *_standing_order_menus(game),
            other_sides,
        ],
    )


def wall_materials(game: Game) -> list[tuple[str, str, str]]:
    """Return the id, name and detail of each wall material, with those in store first."""
    stock, materials = game.save.inventory, game.content.materials
    keys = [key for key, material in materials.items() if material.wall_hp]
    return [
        (
            key,
            words.capital(materials[key].name),
            f"{walls.block_hp(game, key) // HP:,} HP a block · {stock.get(key, 0):,} in store",
        )
        for key in sorted(keys, key=lambda key: key not in stock)
    ]


def side_choices(game: Game) -> list[tuple[str, str, str]]:
    """Return the id, name and block count of each front, for autocomplete."""
    return [
        (front.side, front.side.title(), words.count(walls.blocks_in(front.layers), "block"))
        for front in game.save.maw.fronts
    ]


def _quick_raise_button(game: Game, front: Front) -> list[Button]:
    """Return a button to add the best ordinary block, if any, highlighted if death is near."""
    key = walls.best_material(game, front)
    if key is None or game.save.clock.is_paused:
        return []
    blocks = _max_blocks(game, front, key)
    label = f"Raise {words.amount(game.content, key, blocks)}"
    style = ButtonStyle.primary if is_near(game, game.save.forecast) else ButtonStyle.secondary
    return [Button(label, RaiseWall(key, blocks, front.side), style)] if blocks else []


def _max_blocks(game: Game, front: Front, key: str) -> int:
    """Return how many blocks of a material one press can add to a front."""
    return min(game.save.inventory[key], walls.blocks_that_fit(game, front, key), walls.MAX_BLOCKS)


def _replacement_warning(game: Game, front: Front, entries: Sequence[Option]) -> str:
    free = max(0, walls.capacity(game) - walls.blocks_in(front.layers))
    if not any(isinstance(o.value, RaiseWall) and (o.value.blocks or 0) > free for o in entries):
        return ""
    return f"There is room for {free:,} more. Each block past that costs you a weaker one."


def raise_options(turn: Turn[object], front: Front) -> list[Option]:
    """Return an entry for the most that fits of each material, best first, then for half that.

    Working out the time that an entry gains takes a simulation, so only the first entry shows it,
    or the first few when death is near.
    """
    game = turn.game
    in_store = [key for key in game.save.inventory if walls.block_hp(game, key)]
    fits = {key: _max_blocks(game, front, key) for key in in_store}
    order = sorted(fits, key=lambda key: -walls.seconds_bought(game, front, key, fits[key]))
    entries = [
        (key, blocks) for divisor in (1, 2) for key in order if (blocks := fits[key] // divisor)
    ]
    timed = _MAX_TIMED_ENTRIES if offers.is_time_to_brace(game) else 1
    return [
        Option(
            words.amount(game.content, key, blocks),
            RaiseWall(key, blocks, front.side),
            words.dotted(
                f"+{blocks * walls.block_hp(game, key) // HP:,} HP",
                _gain_text(turn, Move(Verb.WALL, key, blocks, front.side)) if n < timed else "",
                f"leaves {game.save.inventory[key] - blocks:,}",
            ),
            icon=key,
        )
        for n, (key, blocks) in enumerate(entries[: listing.MAX_MENU_ENTRIES])
    ]


def _gain_text(turn: Turn[object], move: Move) -> str:
    """Say how much time a move would gain, or why it would gain none, or "" if it is unknown."""
    game, orders = turn.game, turn.game.save.standing_orders
    if (gain := try_move.time_gained(game, move)) is None:
        return ""
    if abs(gain.seconds) >= try_move.MIN_SHOWN_SECONDS:
        return forecast_words.estimate_text(turn, gain)
    if game.save.forecast.cause is not Cause.MAW_BREACH:
        return "the stores give out first"
    if len(game.save.maw.fronts) == 1 and orders.unlocked and move.subject in orders.materials:
        return "the villagers will raise these anyway"
    return "buys no time by itself"


def _why_nothing_to_raise(game: Game, front: Front) -> str:
    if walls.blocks_in(front.layers) >= walls.capacity(game):
        return "The wall is full. More souls man a longer one, and hard blocks replace weak ones."
    return "Nothing in store makes wall. Dig for more."


def _standing_orders_text(turn: Turn[object]) -> str:
    game, orders = turn.game, turn.game.save.standing_orders
    if not orders.unlocked:
        return "*Follow the elder's goals, and the villagers will learn to raise wall for you.*"
    if not orders.materials:
        return "📜 **Standing orders:** none. The villagers raise nothing."
    materials = words.names(game.content, orders.materials, "or")
    return (
        f"📜 **Standing orders:** each dawn the villagers raise up to "
        f"{words.count(walls.blocks_per_dawn(game), 'block')} of {materials}, "
        f"and leave {orders.reserve:,} of each in store."
    )


def _standing_order_menus(game: Game) -> list[Row]:
    orders = game.save.standing_orders
    if not orders.unlocked:
        return []
    materials = [
        Option(name, key, detail, selected=key in orders.materials, icon=key)
        for key, name, detail in wall_materials(game)
    ]
    reserves = [
        Option(f"Keep {n:,} of each in store", OrderReserve(n), selected=n == orders.reserve)
        for n in sorted({*_RESERVES, game.rules.walls.order_reserve, orders.reserve})
    ]
    return [
        Checklist("Standing orders: what the villagers may use", OrderMaterials(), materials),
        Menu("Standing orders: the reserve", reserves),
    ]


def _describe_front(turn: Turn[object], front: Front) -> str:
    game = turn.game
    blocks: Counter[str] = Counter()
    for layer in front.layers:
        blocks[layer.material] += ceil_div(layer.hp, layer.block_hp)
    hp = sum(layer.hp for layer in front.layers) // HP
    if front.walk_seconds:
        activity = f"The Maw is {time_words.wait(turn, front.walk_seconds)} away."
    else:
        target = words.name(game.content, front.layers[0].material) if front.layers else "the gate"
        activity = f"The Maw is chewing {target}."
    return words.lines(
        words.dotted(
            f"🧱 **{front.side.title()}**",
            f"{blocks.total():,}/{walls.capacity(game):,} blocks",
            f"{hp:,} HP",
            f"gate {ceil_div(front.gate_hp, HP):,} HP",
        ),
        icons.goods(game.content, blocks),
        _bite_text(turn, front, activity),
    )


def _eaten_faster_text(game: Game) -> str:
    ranked = sorted(game.save.maw.familiarity.items(), key=lambda item: -item[1])
    listed = words.series(
        f"{words.name(game.content, key)} {words.percent(share)}" for key, share in ranked if share
    )
    return f"It has learned to eat {listed} faster. A mixed wall lasts longer." if listed else ""


def _toughness_text(game: Game) -> str:
    """Say which blocks, in the wall or in store, now last longer or shorter than usual."""
    in_wall = {layer.material for front in game.save.maw.fronts for layer in front.layers}
    names_by_factor: dict[int, list[str]] = {}
    for key, factor in game.mods.toughness.items():
        is_at_hand = key in in_wall or (key in game.save.inventory and walls.block_hp(game, key))
        if factor != WHOLE and is_at_hand:
            names_by_factor.setdefault(factor, []).append(words.name(game.content, key))
    clauses = [
        f"{words.series(names)} {'last' if names[1:] else 'lasts'} {factor / WHOLE:.3g}× as long"
        for factor, names in sorted(names_by_factor.items(), reverse=True)
    ]
    return f"As wall, for now: {'; '.join(clauses)}." if clauses else ""


def _bite_text(turn: Turn[object], front: Front, activity: str) -> str:
    usual, today = maw.base_bite(turn.game, front), maw.current_bite(turn.game, front)
    day = time_words.span(turn, DAY)
    if not today:
        return f"The Maw is not biting for now. Its usual bite is {usual:,} HP every {day}."
    if today != usual:
        return f"{activity} For now it eats {today:,} HP every {day}, in place of {usual:,}."
    return f"{activity} It eats {usual:,} HP every {day}, and more with each dawn."
