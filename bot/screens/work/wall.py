"""The wall's page: what can be raised, and the villagers' standing orders."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.routes import places
from bot.routes.work import OrderMaterials, OrderReserve, RaiseWall
from bot.screens.kit import advice, forecast_words, frame, listing, words
from bot.screens.kit.guidance import first_steps
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Row, Screen
from bot.screens.work import siege
from bot.turns.turn import Turn
from game.core import Game
from game.idle import foresight
from game.idle.moves import Move, Verb
from game.idle.suggestions import outlook
from game.state.sections import Front
from game.systems.siege import walls
from game.units import HP

_RESERVES = (0, 20, 50, 100, 200, 500)
_TIMED_ENTRIES = 3


def wall(turn: Turn[object], side: str | None = None, did: str = "") -> Screen:
    """The menu raises wall on one side: the one named, or else the weaker."""
    game, beat = turn.game, first_steps(turn.game)
    fronts = game.save.maw.fronts
    front = next((front for front in fronts if front.side == side), None) or walls.weakest_front(
        game
    )
    entries = offers(turn, front)
    others = [
        Button(f"{other.side.title()} wall", places.WallSite(other.side))
        for other in fronts
        if other is not front
    ]
    return frame.screen(
        turn,
        "The wall",
        did,
        beat.text,
        forecast_words.left(turn),
        *(siege.state(turn, each) for each in fronts),
        words.lines(
            siege.familiarity(game),
            siege.toughness(game),
            _orders(turn),
            _displacing(game, front, entries) if entries else _no_offers(game, front),
        ),
        rows=[
            [*_plain_move(game, front), *beat.buttons],
            Menu(f"Raise the {front.side} wall…", entries),
            *_order_menus(game),
            others,
        ],
    )


def wall_materials(game: Game) -> list[tuple[str, str, str]]:
    """The id and name of each, with a block's HP and the stock. Those in store come first."""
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


def sides(game: Game) -> list[tuple[str, str, str]]:
    return [
        (front.side, front.side.title(), words.count(walls.blocks_in(front.layers), "block"))
        for front in game.save.maw.fronts
    ]


def _plain_move(game: Game, front: Front) -> list[Button]:
    """All that fits of the best plain material. It is urged only while a death is in sight."""
    key = walls.best_material(game, front)
    if key is None or game.save.clock.is_paused:
        return []
    blocks = min(game.save.inventory[key], walls.room_for(game, front, key), walls.MOST_BLOCKS)
    label = f"Raise {words.amount(game.content, key, blocks)}"
    style = ButtonStyle.primary if game.save.forecast.death_at else ButtonStyle.secondary
    return [Button(label, RaiseWall(key, blocks, front.side), style)] if blocks else []


def _displacing(game: Game, front: Front, entries: Sequence[Option]) -> str:
    """Said when the stores hold more than the free room, so that weaker blocks would give way."""
    free = max(0, walls.capacity(game) - walls.blocks_in(front.layers))
    if not any(isinstance(o.value, RaiseWall) and (o.value.blocks or 0) > free for o in entries):
        return ""
    return f"There is room for {free:,} more. Each block past that costs you a weaker one."


def offers(turn: Turn[object], front: Front) -> list[Option]:
    """All that fits of each material, the longest-lasting first, and then half of each.

    A time costs a forecast, so only the first has one, or the first few as the end nears.
    """
    game = turn.game
    fits = {
        key: min(held, walls.room_for(game, front, key), walls.MOST_BLOCKS)
        for key, held in game.save.inventory.items()
        if walls.block_hp(game, key)
    }
    order = sorted(fits, key=lambda key: -walls.seconds_bought(game, front, key, fits[key]))
    entries = [(key, blocks) for share in (1, 2) for key in order if (blocks := fits[key] // share)]
    timed = _TIMED_ENTRIES if outlook.seconds_left(game) <= game.rules.advice.wary_seconds else 1
    return [
        Option(
            words.amount(game.content, key, blocks),
            RaiseWall(key, blocks, front.side),
            words.dotted(
                f"+{blocks * walls.block_hp(game, key) // HP:,} HP",
                _gain(turn, Move(Verb.WALL, key, blocks, front.side)) if n < timed else "",
                f"leaves {game.save.inventory[key] - blocks:,}",
            ),
            icon=key,
        )
        for n, (key, blocks) in enumerate(entries[: listing.MENU_ENTRIES])
    ]


def _gain(turn: Turn[object], move: Move) -> str:
    game, orders = turn.game, turn.game.save.standing_orders
    if (gain := foresight.gain(game, move)) is None:
        return ""
    if abs(gain.seconds) >= foresight.LEAST_TOLD_SECONDS:
        return advice.gained(turn, gain)
    if not outlook.is_besieged(game):
        return "the stores give out first"
    if len(game.save.maw.fronts) == 1 and orders.unlocked and move.subject in orders.materials:
        return "the villagers will raise these anyway"
    return "buys no time by itself"


def _no_offers(game: Game, front: Front) -> str:
    if walls.blocks_in(front.layers) >= walls.capacity(game):
        return "The wall is full. More souls man a longer one, and hard blocks replace weak ones."
    return "Nothing in store makes wall. Dig for more."


def _orders(turn: Turn[object]) -> str:
    game, orders = turn.game, turn.game.save.standing_orders
    if not orders.unlocked:
        return "*Follow the elder's goals, and the villagers will learn to raise wall for you.*"
    if not orders.materials:
        return "📜 **Standing orders:** none. The villagers raise nothing."
    materials = words.series((words.name(game.content, key) for key in orders.materials), "or")
    return (
        f"📜 **Standing orders:** each dawn the villagers raise up to "
        f"{words.count(walls.labour(game), 'block')} of {materials}, "
        f"and leave {orders.reserve:,} of each in store."
    )


def _order_menus(game: Game) -> list[Row]:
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
