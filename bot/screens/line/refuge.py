"""The refuge's page, its lines on the status panel, and the confirmation before it is sealed.

The refuge is an underground shelter, built hall by hall. The villagers (souls) who are in it when
the run ends count as saved.
"""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.routes.line import AskToSeal, CutHall, RefugePage, SealAtBreach, SealDoor, SendDown
from bot.screens.kit import forecast_words, frame, icons, listing, time_words, words
from bot.screens.kit.line_budget import PanelLine, Priority, Section
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.grid import STRATUM_ROWS
from game.idle.status import is_in_peril
from game.lifecycle import ending
from game.state.run import Cause
from game.systems.mine import rooms
from game.systems.refuge import advice, door, halls
from game.systems.refuge.advice import RefugeStep
from game.units import WHOLE

REFUGE = Button("Refuge", RefugePage())

_PURPOSE = (
    "No wall holds for ever. **Whoever is in the refuge when the line ends is saved**, and that is "
    "the line's second score."
)
_NO_BIRTHS = "Once the first goes down, no child is born."


def page(turn: Turn[object], message: str = "") -> Screen:
    game, refuge = turn.game, turn.game.save.refuge
    if not halls.is_open(game):
        depth = halls.first_depth(game.content)
        stratum = [*game.content.strata.values()][depth // STRATUM_ROWS].name
        where = f"It can be cut once the mine reaches {stratum}, {depth} m down."
        return frame.screen(turn, "The refuge", message, _PURPOSE, where, rows=[frame.GO_TO])
    below = f"{refuge.souls:,} below, room for {halls.capacity(game):,}" if refuge.halls else ""
    seal = [Button("Seal the door…", AskToSeal())] if ending.can_seal(game) else []
    cannot_act = listing.cannot_act_line(turn)
    return frame.screen(
        turn,
        words.dotted("The refuge", below),
        message,
        cannot_act,
        "" if refuge.souls else _PURPOSE,
        listing.section("Room", _halls_under_way_text(turn), _next_hall_text(turn)),
        listing.section("Going down", _sending_text(game)),
        listing.section("The door", _door_text(game)),
        "" if game.run.is_dead else words.lines(_blocks_left_text(game), _forecast_text(turn)),
        rows=[[*([] if cannot_act else _action_buttons(game)), *seal], frame.GO_TO],
    )


def ask_to_seal(turn: Turn[object], message: str = "") -> Screen:
    game = turn.game
    if not ending.can_seal(game):
        return page(turn, message)
    run, souls, above = game.run, game.save.refuge.souls, game.save.village.population
    seal = Button(f"Seal it on {words.count(souls, 'soul')}", SealDoor(), ButtonStyle.danger)
    return frame.screen(
        turn,
        "Seal the door?",
        message,
        f"⚠️ **This ends the line for good**, on day {run.days_survived:,}, and saves the "
        f"**{words.count(souls, 'soul')}** inside.",
        listing.section(
            "The price",
            f"The {words.count(above, 'soul')} above will be left outside." if above else "",
            "No heir will be sent." if run.is_dead else "No more days will be counted.",
            "" if run.is_dead else forecast_words.time_left(turn),
            "" if run.is_dead else _forecast_text(turn),
        ),
        _sealing_rewards_text(game),
        rows=[[seal, Button("Not yet", RefugePage())]],
    )


def hall_begun(turn: Turn[int]) -> str:
    """Confirm a new hall. `turn.result` is the day on which it will be done."""
    capacity = halls.begun(turn.game) * turn.game.rules.refuge.hall_souls
    when = time_words.when(turn, time_words.dawn_of(turn, turn.result))
    detail = f"It is done {when}, and makes room for {capacity:,} in all."
    return frame.result_text(turn, "Began a hall in the refuge.", detail)


def sending_ordered(turn: Turn[object]) -> str:
    if not turn.game.save.refuge.is_sending:
        return frame.result_text(turn, "Nobody more goes down.")
    limit = door.max_sent_per_dawn(turn.game)
    return frame.result_text(turn, f"Up to {limit:,} go down each dawn, as there is room.")


def sealing_ordered(turn: Turn[object]) -> str:
    if not turn.game.save.refuge.seals_at_breach:
        return frame.result_text(turn, "The door will stay open through a breach.")
    return frame.result_text(turn, "The door will be sealed as the gate falls, ending the line.")


def advised_step(turn: Turn[object]) -> Iterator[PanelLine]:
    game = turn.game
    if not (step := advice.next_step(game)):
        return
    match step:
        case RefugeStep.CUT:
            hp, souls = halls.price(game).hp, game.rules.refuge.hall_souls
            why = "The refuge needs room" if halls.begun(game) else "The wall will not keep up"
            text = f"**{why}.** A hall below saves {souls}, for {hp:,} HP of blocks."
            button = Button("Cut a hall", CutHall(on_panel=True))
        case RefugeStep.SEND:
            text = f"**The wall will not keep up.** Those in the refuge are saved. {_NO_BIRTHS}"
            button = Button("Send them down", SendDown(on_panel=True))
        case RefugeStep.ORDER_SEALING:
            text = "**A breach kills half of those below.** Sealing saves them, and ends the line."
            button = Button("Seal it if the gate falls", SealAtBreach(on_panel=True))
    buttons = [button] if halls.begun(game) else [button, REFUGE]
    yield PanelLine(Priority.ESSENTIAL, f"🪜 {text}", buttons, is_choice=True)


def panel_lines(turn: Turn[object]) -> Iterator[PanelLine]:
    game, refuge, rules = turn.game, turn.game.save.refuge, turn.game.rules.refuge
    if not halls.is_open(game):
        return
    if refuge.souls:
        state = "" if refuge.seals_at_breach else "; the door is open"
        text = f"🪜 {refuge.souls:,} in the refuge, of {halls.capacity(game):,}{state}."
        is_breach_coming = game.save.forecast.cause is Cause.MAW_BREACH
        usual = Priority.PRESSING if is_breach_coming else Priority.NOTABLE
        priority = Priority.ESSENTIAL if is_in_peril(game) else usual
        yield PanelLine(priority, text, [REFUGE], Section.STATUS)
    elif halls.begun(game):
        size = halls.capacity(game)
        text = f"The refuge is empty, with room for {size:,}." if size else "A hall is being cut."
        yield PanelLine(Priority.NOTABLE, f"🪜 {text}", [REFUGE], Section.STATUS)
    elif advice.next_step(game):
        return  # `advised_step` already gives a line for it.
    elif advice.wall_is_losing(game):
        text = "🪜 The wall will not keep up. Keep some blocks back for a refuge."
        yield PanelLine(Priority.PRESSING, text, [REFUGE])
    elif (days := game.run.days_survived - rules.introduced_on_day) >= 0:
        priority = Priority.PRESSING if days < rules.told_for_days else Priority.ROUTINE
        yield PanelLine(priority, "🪜 The mine is deep enough to cut a refuge.", [REFUGE])


def _sealing_rewards_text(game: Game) -> str:
    read, pages = len(game.save.relics.offers), len(game.content.rooms)
    return words.sentences(
        "One relic is passed on to your next line." if game.save.relics.kept else "",
        "Every page is read, so a last choice waits inside."
        if rooms.all_opened(game)
        else f"This line has read {read} of {pages} pages. With them all, it would end otherwise.",
    )


def _action_buttons(game: Game) -> list[Button]:
    refuge = game.save.refuge
    cut = Button("Cut a hall", CutHall(), ButtonStyle.primary, disabled=not halls.can_cut(game))
    if not halls.begun(game):
        return [cut]
    sends, seals = bool(refuge.is_sending), bool(refuge.seals_at_breach)
    return [
        cut,
        Button("Stop sending" if sends else "Send them down", SendDown(not sends)),
        Button("Leave it open" if seals else "Seal it if the gate falls", SealAtBreach(not seals)),
    ]


def _halls_under_way_text(turn: Turn[object]) -> str:
    cutting = turn.game.save.refuge.cutting
    done = words.series(time_words.when(turn, time_words.dawn_of(turn, day)) for day in cutting)
    return f"Being cut: {words.count(len(cutting), 'hall')}, done {done}." if cutting else ""


def _next_hall_text(turn: Turn[object]) -> str:
    game, rules = turn.game, turn.game.rules.refuge
    price, held = halls.price(game), halls.blocks_hp(game)
    discount = WHOLE - halls.price_share(game)
    if held < price.hp:
        payment = f"The stores hold only {held:,}."
    else:
        payment = f"As the stores stand, that is {icons.goods(game.content, halls.bill(game))}."
    return words.lines(
        f"The next hall holds {rules.hall_souls}. It takes {words.count(price.days, 'dawn')} and "
        f"**{price.hp:,} HP of plain blocks**, the weakest first. {payment}",
        "" if halls.has_free_crew(game) else "No more can be begun until one is done.",
        f"*Each costs more than the last. This depth takes {words.percent(discount)} off.*"
        if discount
        else "*Each costs more than the last, and less in deeper strata.*",
    )


def _sending_text(game: Game) -> str:
    refuge, limit = game.save.refuge, door.max_sent_per_dawn(game)
    births = f"No child has been born since day {refuge.first_day:,}."
    if not refuge.is_sending:
        order = f"On your order, up to {limit:,} go down each dawn, and stop working for good."
    elif not game.save.village.population:
        order = "Nobody is left above, so there will be no heir."
    elif refuge.souls >= halls.capacity(game):
        order = f"Up to {limit:,} would go down each dawn, but they are waiting for room."
    else:
        order = f"Up to {limit:,} go down each dawn, and stop working for good."
    return words.sentences(order, births if refuge.first_day else f"**{_NO_BIRTHS}**")


def _door_text(game: Game) -> str:
    if game.save.refuge.seals_at_breach:
        return "It will be sealed as the gate falls. That saves all inside, and no heir follows."
    toll = words.percent(game.rules.refuge.breach_toll)
    return f"It stands open, so a breach would kill {toll} of those below. Sealing ends the line."


def _blocks_left_text(game: Game) -> str:
    days = words.count(advice.days_of_blocks(game), "day")
    return words.sentences(
        f"Every block, standing or in store, comes to **{days}** of today's bite, which grows.",
        "The elders say that the wall will not keep up." if advice.wall_is_losing(game) else "",
    )


def _forecast_text(turn: Turn[object]) -> str:
    forecast = turn.game.save.forecast
    if not forecast.souls_below:
        return ""
    souls = f"**{words.count(forecast.souls_below, 'soul')}**"
    if forecast.death_at is None:
        return f"As things stand, {souls} will be below {time_words.when(turn, forecast.horizon)}."
    return f"As things stand, {souls} will be below when {words.digger(turn.game)} has fallen."
