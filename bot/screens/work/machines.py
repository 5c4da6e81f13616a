"""The screens that list buildings and show one in detail.

A machine is a building that consumes a `load` of goods, as fuel or for repairs, from a tank, and
needs a crew of villagers. `message` is shown at the top, and is usually an action's result.
"""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.routes.navigation import Machines
from bot.routes.work import FillTank, OpenBuilding, PutUp, SwitchMachine
from bot.screens.kit import frame, item_words, listing, time_words, words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.systems.stores import goods
from game.systems.works import building, machines
from game.units import Goods, multiply_goods


def building_list(turn: Turn[object], page: int = 0, message: str = "") -> Screen:
    game, table, owned = turn.game, turn.game.content.buildings, turn.game.save.machines
    unlocked, locked = listing.split_by_lock(game, table)
    listed = [key for key in table if key in owned or key in unlocked]
    keys, pager = listing.page_of(listed, page, Machines)
    built_keys = [key for key in keys if key in owned]
    to_refill = building.refill_price(game, (key for key, machine in owned.items() if machine.on))
    buildable = [key for key in keys if building.can_add(game, key)]
    prices = [
        listing.price_line(game, table[key].name, building.price(game, key)) for key in buildable
    ]
    refill_cost = words.goods(game.content, to_refill)
    labels = {key: words.capital(_label(game, key)) for key in keys}
    options = [
        Option(label, OpenBuilding(key), listing.fit_to_entry(table[key].blurb))
        for key, label in labels.items()
    ]
    return frame.screen(
        turn,
        "Machines and buildings",
        message,
        _why_cannot_build(turn),
        listing.section(
            "Standing",
            *(_status_line(turn, key) for key in built_keys if table[key].load),
            words.capital(", ".join(_label(game, k) for k in built_keys if not table[k].load)),
            _crews_text(game),
            f"*To fill every tank takes up to {refill_cost}.*" if to_refill else "",
        ),
        listing.section("To build", *prices),
        listing.locked_lines(game, table, [key for key in locked if key not in owned], "buildings"),
        rows=[
            Menu("Build or tend…", options),
            pager,
            [Button("Refill and repair all", FillTank())] if to_refill else [],
            frame.GO_TO,
        ],
    )


def building_page(turn: Turn[object], key: str, message: str = "") -> Screen:
    game, entry = turn.game, turn.game.content.buildings[key]
    machine, cost = game.save.machines.get(key), building.price(game, key)
    buttons, lacking = [], goods.lacking(game, cost)
    if building.can_add(game, key):
        style = ButtonStyle.secondary if lacking else ButtonStyle.primary
        buttons.append(Button("Build another" if machine else "Build it", PutUp(key), style))
        offer = words.lines(
            f"The next costs {listing.cost_and_stock(game, cost)}.",
            _first_fuel_text(game, key),
            item_words.where_to_get(game, lacking),
        )
    else:
        offer = listing.unmet_text(game, entry.needs)
        offer = f"🔒 To build one, {offer}." if offer else "The village has room for no more."
    status = f"{building.count_built(game, key)} of {entry.max_count} built."
    if machine and entry.load:
        if free_loads := machines.free_loads(entry, machine):
            buttons.append(Button("Repair" if entry.wears else "Refill", FillTank(key)))
        switch = "Switch off" if machine.on else "Switch on"
        buttons.append(Button(switch, SwitchMachine(key, not machine.on)))
        status = words.lines(_status_line(turn, key), _upkeep_text(game, key, free_loads), status)
    workings = item_words.describe_building(game.content, key, game.save.clock.pace, game.mods)
    return frame.screen(
        turn,
        words.capital(entry.name),
        message,
        _why_cannot_build(turn),
        words.lines(f"*{entry.blurb}*", workings),
        words.lines(status, offer),
        rows=[buttons, [Button("Machines", Machines())]],
    )


def after_build(turn: Turn[str]) -> Screen:
    key = turn.result
    entry, machine = turn.game.content.buildings[key], turn.game.save.machines[key]
    what = words.a(entry.name) if machine.count == 1 else f"another {entry.name}"
    is_fuelled = machine.charge and machine.on and not entry.wears
    action = f"Built {what}, and fuelled it." if is_fuelled else f"Built {what}."
    return building_list(turn, message=frame.result_text(turn, action))


def after_refill(turn: Turn[Goods]) -> Screen:
    """`turn.result` is keyed by the ids of the machines that were refilled or repaired."""
    names = words.names(turn.game.content, turn.result)
    return building_list(turn, message=frame.result_text(turn, f"Saw to the {names}."))


def after_switch(turn: Turn[str]) -> Screen:
    key = turn.result
    name = words.name(turn.game.content, key)
    if turn.game.save.machines[key].on:
        action = f"The {name} is on."
    else:
        action = f"The {name} is off. It keeps its tank, and frees its crew."
    return building_page(turn, key, frame.result_text(turn, action))


def building_choices(game: Game) -> Iterator[tuple[str, str, str]]:
    """Yield autocomplete's (id, name, detail): affordable, then unaffordable, then locked."""
    table = game.content.buildings
    unlocked, locked = listing.split_by_lock(game, table)
    costs = {key: building.price(game, key) for key in unlocked if building.can_add(game, key)}
    for key in sorted(costs, key=lambda key: bool(goods.lacking(game, costs[key]))):
        yield key, table[key].name, listing.cost_and_stock(game, costs[key])
    for key in locked:
        yield key, table[key].name, f"locked: {listing.unmet_text(game, table[key].needs)}"


def _why_cannot_build(turn: Turn[object]) -> str:
    if turn.game.run.tutorial_clock_frozen:
        return listing.cannot_act_line(turn) or "Building waits until you choose a `/calling`."
    return listing.cannot_act_line(turn)


def _first_fuel_text(game: Game, key: str) -> str:
    fuel = words.goods(game.content, building.first_fill_cost(game, key))
    return fuel and f"Its tank is then filled from the stores, with up to {fuel}."


def _label(game: Game, key: str) -> str:
    name, count = game.content.buildings[key].name, building.count_built(game, key)
    return f"{name} ×{count}" if count > 1 else name


def _status_line(turn: Turn[object], key: str) -> str:
    """Return a gauge of the machine's tank (`charge`, in ticks of work), and its state."""
    game, entry, machine = turn.game, turn.game.content.buildings[key], turn.game.save.machines[key]
    if not machine.on:
        state = "off"
    elif machines.is_stopped(game, key):
        state = "⚠️ stopped for now"
    elif not machine.charge:
        load = words.names(game.content, entry.load)
        state = f"⚠️ worn out: needs {load}" if entry.wears else f"⚠️ dry: needs {load}"
    elif not machine.working:
        state = "⚠️ no crew"
    else:
        left = time_words.wait(turn, machines.seconds_left(game, key) or 0)
        crewed = f"{machine.working} crewed" if machine.working < machine.count else ""
        state = words.dotted(f"{left} until repair" if entry.wears else f"{left} of fuel", crewed)
    gauge = words.bar(machine.charge, entry.tank * machine.count * entry.load_ticks, 5)
    return f"{gauge} {words.capital(_label(game, key))} · {state}"


def _upkeep_text(game: Game, key: str, free_loads: int) -> str:
    """Say how a machine is kept going, and the cost of the `free_loads` that its tank lacks."""
    entry = game.content.buildings[key]
    cost = listing.cost_and_stock(game, multiply_goods(entry.load, free_loads))
    return words.sentences(
        "Only you can repair it." if entry.wears else "While it works, it is refilled at dawn.",
        f"To do it now takes up to {cost}." if free_loads else "",
        "While it is cold or off, people move away." if entry.hearth else "",
    )


def _crews_text(game: Game) -> str:
    table = game.content.buildings
    needed = sum(table[key].crew * m.count for key, m in game.save.machines.items() if m.on)
    available = machines.available_workers(game)
    return f"*The crews need {needed} of the village's {available} free hands.*" if needed else ""
