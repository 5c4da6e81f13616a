"""Buildings: the machines with their tanks and crews, and what could go up next."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.routes.machines import FillTank, OpenBuilding, PutUp, SwitchMachine
from bot.routes.places import Machines
from bot.screens.kit import frame, listing, time_words, uses, words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.systems.stores import goods
from game.systems.works import building, machines
from game.units import Goods, times


def yard(turn: Turn[object], page: int = 0, lead: str = "") -> Screen:
    game, table, built = turn.game, turn.game.content.buildings, turn.game.save.machines
    opened, locked = listing.by_nearness(game, table)
    known = [key for key in table if key in built or key in opened]
    keys, pager = listing.page_of(known, page, Machines)
    standing = [key for key in keys if key in built]
    to_refill = building.refill_price(game, (key for key, machine in built.items() if machine.on))
    options = [
        Option(
            words.capital(_counted(game, key)), OpenBuilding(key), listing.entry(table[key].blurb)
        )
        for key in keys
    ]
    return frame.screen(
        turn,
        "Machines and buildings",
        lead,
        _waiting(turn),
        listing.section(
            "Standing",
            *(_state(turn, key) for key in standing if table[key].load),
            words.capital(", ".join(_counted(game, k) for k in standing if not table[k].load)),
            _crews(game),
            f"*To fill every tank takes up to {words.goods(game.content, to_refill)}.*"
            if to_refill
            else "",
        ),
        listing.section(
            "To build",
            *(
                listing.priced(game, table[key].name, building.price(game, key))
                for key in keys
                if building.can_add(game, key)
            ),
        ),
        listing.locks(game, table, [key for key in locked if key not in built], "buildings"),
        rows=[
            Menu("Build or tend…", options),
            pager,
            [Button("Refill and repair all", FillTank())] if to_refill else [],
            frame.GO_TO,
        ],
    )


def building_page(turn: Turn[object], key: str, lead: str = "") -> Screen:
    game, entry = turn.game, turn.game.content.buildings[key]
    machine, cost = game.save.machines.get(key), building.price(game, key)
    buttons, lacking = [], goods.lacking(game, cost)
    if building.can_add(game, key):
        style = ButtonStyle.secondary if lacking else ButtonStyle.primary
        buttons.append(Button("Build another" if machine else "Build it", PutUp(key), style))
        offer = words.lines(
            f"The next costs {listing.against_stock(game, cost)}.",
            _first_fuel(game, key),
            uses.where_to_get(game, lacking),
        )
    else:
        offer = listing.unmet(game, entry.needs)
        offer = f"🔒 To build one, {offer}." if offer else "The village has room for no more."
    tending = f"{building.standing(game, key)} of {entry.most} built."
    if machine and entry.load:
        if room := machines.room(entry, machine):
            buttons.append(Button("Repair" if entry.wears else "Refill", FillTank(key)))
        switch = "Switch off" if machine.on else "Switch on"
        buttons.append(Button(switch, SwitchMachine(key, not machine.on)))
        tending = words.lines(_state(turn, key), _upkeep(game, key, room), tending)
    return frame.screen(
        turn,
        words.capital(entry.name),
        lead,
        _waiting(turn),
        words.lines(
            f"*{entry.blurb}*", uses.workings(game.content, key, game.save.clock.pace, game.mods)
        ),
        words.lines(tending, offer),
        rows=[buttons, [Button("Machines", Machines())]],
    )


def built(turn: Turn[str]) -> Screen:
    key = turn.result
    entry, machine = turn.game.content.buildings[key], turn.game.save.machines[key]
    what = words.a(entry.name) if machine.count == 1 else f"another {entry.name}"
    is_fuelled = machine.charge and machine.on and not entry.wears
    did = f"Built {what}, and fuelled it." if is_fuelled else f"Built {what}."
    return yard(turn, lead=frame.outcome(turn, did))


def refilled(turn: Turn[Goods]) -> Screen:
    names = words.series(words.name(turn.game.content, key) for key in turn.result)
    return yard(turn, lead=frame.outcome(turn, f"Saw to the {names}."))


def switched(turn: Turn[str]) -> Screen:
    key = turn.result
    name = words.name(turn.game.content, key)
    if turn.game.save.machines[key].on:
        did = f"The {name} is on."
    else:
        did = f"The {name} is off. It keeps its tank, and frees its crew."
    return building_page(turn, key, frame.outcome(turn, did))


def suggestions(game: Game) -> Iterator[tuple[str, str, str]]:
    """For autocomplete: what can be paid for, then what is open, then what is locked."""
    table = game.content.buildings
    opened, locked = listing.by_nearness(game, table)
    costs = {key: building.price(game, key) for key in opened if building.can_add(game, key)}
    for key in sorted(costs, key=lambda key: bool(goods.lacking(game, costs[key]))):
        yield key, table[key].name, listing.against_stock(game, costs[key])
    for key in locked:
        yield key, table[key].name, f"locked: {listing.unmet(game, table[key].needs)}"


def _waiting(turn: Turn[object]) -> str:
    if turn.game.run.tutorial_clock_frozen:
        return listing.standstill(turn) or "Building waits until you choose a `/calling`."
    return listing.standstill(turn)


def _first_fuel(game: Game, key: str) -> str:
    fuel = words.goods(game.content, building.first_fill(game, key))
    return fuel and f"Its tank is then filled from the stores, with up to {fuel}."


def _counted(game: Game, key: str) -> str:
    name, count = game.content.buildings[key].name, building.standing(game, key)
    return f"{name} ×{count}" if count > 1 else name


def _state(turn: Turn[object], key: str) -> str:
    game, entry, machine = turn.game, turn.game.content.buildings[key], turn.game.save.machines[key]
    if not machine.on:
        state = "off"
    elif machines.is_stopped(game, key):
        state = "⚠️ stopped for now"
    elif not machine.charge:
        load = words.series(words.name(game.content, good) for good in entry.load)
        state = f"⚠️ worn out: needs {load}" if entry.wears else f"⚠️ dry: needs {load}"
    elif not machine.working:
        state = "⚠️ no crew"
    else:
        left = time_words.wait(turn, machines.seconds_left(game, key) or 0)
        crewed = f"{machine.working} crewed" if machine.working < machine.count else ""
        state = words.dotted(f"{left} until repair" if entry.wears else f"{left} of fuel", crewed)
    full = entry.tank * machine.count * entry.load_ticks
    return f"{words.bar(machine.charge, full, 5)} {words.capital(_counted(game, key))} · {state}"


def _upkeep(game: Game, key: str, room: int) -> str:
    entry = game.content.buildings[key]
    cost = listing.against_stock(game, times(entry.load, room))
    return words.sentences(
        "Only you can repair it." if entry.wears else "While it works, it is refilled at dawn.",
        f"To do it now takes up to {cost}." if room else "",
        "While it is cold or off, people move away." if entry.hearth else "",
    )


def _crews(game: Game) -> str:
    table = game.content.buildings
    wanted = sum(table[key].crew * m.count for key, m in game.save.machines.items() if m.on)
    hands = machines.crew_hands(game)
    return f"*The crews need {wanted} of the village's {hands} free hands.*" if wanted else ""
