"""The screen for a digger's death: its cause, what would have prevented it, and who takes over.

A line is the succession of diggers in one run. Souls are villagers, and a breach is the Maw (the
monster) breaking the gate. The refuge is a shelter whose sealing ends the line.
"""

from discord import ButtonStyle

from bot import art
from bot.routes import Home, navigation
from bot.routes.line import AskToSeal, CarryOn
from bot.screens.kit import (
    away_summary,
    event_words,
    forecast_words,
    frame,
    heir_words,
    time_words,
    unlock_words,
    words,
)
from bot.screens.kit.screen import Button, Row, Screen
from bot.screens.line import ending, heirs
from bot.turns.turn import Turn
from game.core import Game
from game.idle import what_would_have_saved
from game.lifecycle import hollow, lineage
from game.lifecycle.carry_on import Succession
from game.routine import sources, wall
from game.state.run import Cause, LeftLegacy
from game.systems.digger import death, looks
from game.systems.siege import maw, walls
from game.systems.works import building
from game.units import DAY, FOOD, HP, WATER, ceil_div

_MAX_PERKS_NAMED = 2
_LACKED_BY_CAUSE: dict[Cause, tuple[str, ...]] = {
    Cause.STARVATION_AWAY: (FOOD,),
    Cause.DEHYDRATION_AWAY: (WATER,),
    Cause.STARVATION_DEHYDRATION_AWAY: (FOOD, WATER),
}
_PREVENTION_HEADING = "**What would have prevented it:**"
_PAUSE_TIP = "Before a long absence, `/pause`."


def death_screen(turn: Turn[object], message: str = "") -> Screen:
    """Show the death and the heir, or the ending if the line is over, below any `message`."""
    game = turn.game
    if game.run.cause_of_death is Cause.SEALED:
        return ending.last_screen(turn, message)
    if death.line_has_ended(game):
        cause = words.sentences(_death_text(turn), _why_no_heir(game))
        return ending.last_screen(turn, message, cause)
    seal = [Button("Seal the door…", AskToSeal())] if game.save.refuge.souls else []
    ledger = [frame.LEDGER] if away_summary.is_absence(turn) else []
    history = [Button("Lineage", navigation.Lineage()), *ledger]
    rows: list[Row] = [[*next_buttons(game), *seal], history, frame.GO_TO]
    news, away = away_summary.news_text(turn), away_summary.summary_text_without_death(turn)
    paragraphs = [news, away, *obituary(turn, message)]
    return frame.bare_screen(turn, title(game), *paragraphs, rows=rows, picture=art.run_card(game))


def title(game: Game) -> str:
    if death.line_has_ended(game):
        return ending.title(game)
    return f"{words.digger(game)} has fallen"


def obituary(turn: Turn[object], message: str = "") -> list[str]:
    """Return paragraphs on who died and why, what would have prevented it, and what comes next."""
    game, run = turn.game, turn.game.run
    prevention = "" if game.save.refuge.is_sealed else prevention_text(turn)
    stats = words.dotted(
        words.count(run.days_survived, "day"),
        f"{run.depth_reached} m",
        words.count(run.blocks_mined, "tile"),
        f"{words.count(game.save.village.peak, 'soul')} at most",
    )
    return [
        words.lines(message, _death_text(turn), f"The line: {stats}"),
        words.lines(prevention, _nearest_unlock_text(game)),
        words.lines(_next_steps_text(game), forecast_words.line_end_warning(game)),
    ]


def _death_text(turn: Turn[object]) -> str:
    game, run = turn.game, turn.game.run
    (generation,) = lineage.generations(game, -1)
    died_when = time_words.timestamp(turn.unix(game.save.clock.seconds))
    return words.sentences(
        f"{words.digger(game)}, {words.ordinal(run.generation)} of the line, fell {died_when} "
        f"on day {run.days_survived:,}: **{event_words.fate_text(run.cause_of_death)}**.",
        f"They held for {words.count(generation.days, 'day')}." if run.generation > 1 else "",
    )


def next_buttons(game: Game) -> list[Button]:
    if death.ending_choices(game):
        return [Button("The last choice", Home(), ButtonStyle.success)]
    if not death.has_heir(game):
        return [Button("New run", navigation.NewRun(), ButtonStyle.success)]
    switch = [Button("Change calling", navigation.Calling())] if game.run.calling else []
    return [Button("Carry on", CarryOn(), ButtonStyle.success), *switch]


def succession_text(turn: Turn[object], succession: Succession) -> str:
    game, fallen = turn.game, succession.fallen
    content, gravestones = game.content, game.save.gravestones
    digger = words.with_calling(words.digger(game), words.name(content, game.run.calling))
    lost_perks = words.first_few(
        [words.name(content, key) for key in succession.forgotten], _MAX_PERKS_NAMED
    )
    buried = heir_words.largest_goods(content, succession.buried, max_named=1)
    buried_with = "Put by with" if fallen.cause is Cause.RETIRED else "Buried with"
    landmark = words.name(content, succession.landmark_left or "")
    has_gravestone = gravestones and gravestones[-1].gen == fallen.gen
    kept_share = words.percent(game.rules.skills.inherit_factor)
    recovered_share = words.percent(game.rules.line.recovered_share)
    return words.lines(
        words.sentences(
            f"**{digger}, {words.escape(fallen.name)}'s {words.escape(fallen.successor_relation)}, "
            f"carries on**, with {kept_share} of each skill.",
            f"Forgotten: {lost_perks}." if lost_perks else "",
        ),
        _legacy_text(game, fallen.legacy),
        _breach_text(turn, succession) if fallen.cause is Cause.MAW_BREACH else "",
        f"The old calling's landmark is left behind: the {landmark}." if landmark else "",
        words.sentences(
            f"{buried_with} {words.escape(fallen.name)}: {buried}." if buried else "",
            "Some came out of tanks and orders." if game.tally.resources_gained else "",
            f"A shift in `/lineage` brings back {recovered_share}." if has_gravestone else "",
        ),
        forecast_words.change_line(turn) if fallen.cause is Cause.RETIRED else "",
    )


def _legacy_text(game: Game, legacy: LeftLegacy | None) -> str:
    if legacy and legacy in game.run.legacies:
        return f"The line keeps **{heir_words.legacy_name(game.content, legacy)}**."
    return ""


def _breach_text(turn: Turn[object], succession: Succession) -> str:
    walk_seconds = min(front.walk_seconds for front in turn.game.save.maw.fronts)
    return (
        f"The breach took {words.count(succession.souls_lost, 'soul')}, the tunnel and the queue. "
        f"The Maw has drawn off for {time_words.span(turn, walk_seconds)}."
    )


def _nearest_unlock_text(game: Game) -> str:
    """Name the look (a wearable item) that the player is closest to earning, or return ""."""
    if nearest := looks.nearest_unlock(game):
        look_id, progress = nearest
        look = game.content.looks[look_id]
        if look.unlocked_by:
            requirement = unlock_words.describe(game.content, look.unlocked_by, progress)
            return f"**Nearest unlock:** the {look.name}. {words.capital(requirement)}."
    return ""


def _next_steps_text(game: Game) -> str:
    souls, in_refuge = game.save.village.population, game.save.refuge.souls
    if game.save.refuge.is_sealed:
        return "The door of the refuge is sealed, and no heir will come out."
    if not death.has_heir(game):
        return f"{_why_no_heir(game)} Your records and your wardrobe go with you into a new run."
    breached = game.run.cause_of_death is Cause.MAW_BREACH and souls > 1
    toll = "; the breach will take up to two thirds" if breached else ""
    return words.sentences(
        heirs.heir_text(game),
        f"The village has {words.count(souls, 'soul')}{toll}.",
        f"The refuge holds {in_refuge:,}, and its door is open." if in_refuge else "",
        f"The grave takes {words.percent(game.rules.line.grave_share)} of the stores.",
        "The clock waits for you.",
    )


def _why_no_heir(game: Game) -> str:
    """Say why there is no heir. A sealed refuge gives "", since the screen's title says so."""
    if game.save.refuge.is_sealed:
        return ""
    if not game.save.village.population:
        return "Nobody is left to send."
    if game.run.has_scattered:  # `breaches` does not count this last one yet.
        return f"After a {words.ordinal(game.save.maw.breaches + 1)} breach, the survivors scatter."
    return "This run allows no heir."


def prevention_text(turn: Turn[object]) -> str:
    cause = turn.game.run.cause_of_death
    if cause not in (*_LACKED_BY_CAUSE, Cause.MAW_BREACH):
        return ""
    if chambers := hollow.fatal_trip_chambers(turn.game):
        return words.sentences(_PREVENTION_HEADING, _trip_advice(turn, chambers))
    lacked = _LACKED_BY_CAUSE.get(cause)
    remedy = _provisions_advice(turn, lacked) if lacked else _wall_advice(turn)
    return words.sentences(_PREVENTION_HEADING, remedy, _PAUSE_TIP)


def _trip_advice(turn: Turn[object], chambers: int) -> str:
    """Blame a trip of that many chambers into Black Hollow, a dungeon where days pass."""
    away = time_words.span(turn, chambers * turn.game.rules.hollow.chamber_seconds)
    return (
        f"staying home from Black Hollow. A trip of {words.count(chambers, 'chamber')} takes "
        f"{away}, and the village could not last that long without its digger."
    )


def _brace_advice(turn: Turn[object]) -> str:
    if not (gain := what_would_have_saved.missed_rescue(turn.game)):
        return ""
    longer = forecast_words.estimate_text(turn, gain, "")
    return f"Even at the last moment, **Brace** would have bought {longer}."


def _wall_advice(turn: Turn[object]) -> str:
    """Say what would have held the Maw off: Brace, harder wall, or more wall."""
    game = turn.game
    if brace := _brace_advice(turn):
        return f"more wall. {brace}"
    daily_bite = sum(maw.base_bite(game, front) for front in game.save.maw.fronts)
    bite_text = f"By the end, the Maw ate {daily_bite:,} HP every {time_words.span(turn, DAY)}."
    if not (refined := wall.refinements(game)):
        return f"more wall, from a queue kept digging. {bite_text}"
    hardest = max(refined, key=lambda key: wall.hardness(game, key))
    count = ceil_div(daily_bite * HP, walls.block_hp(game, hardest))
    daily_blocks = words.amount(game.content, hardest, count)
    return f"harder wall, from the workshop. {bite_text} That is {daily_blocks}."


def _provisions_advice(turn: Turn[object], lacked: tuple[str, ...]) -> str:
    game, sentences = turn.game, [f"{words.series(lacked)}.", _brace_advice(turn)]
    if buildings := words.series(filter(None, (_missing_building(game, good) for good in lacked))):
        sentences.append(f"{words.capital(buildings)} would have brought in more.")
    return words.sentences(*sentences)


def _missing_building(game: Game, good: str) -> str:
    """Name a building that supplies the good and could have been built, or return ""."""
    for key, entry in reversed(game.content.buildings.items()):
        if sources.supplies(entry, good) and building.can_add(game, key):
            is_built = building.count_built(game, key) > 0
            return f"another {entry.name}" if is_built else words.a(entry.name)
    return ""
