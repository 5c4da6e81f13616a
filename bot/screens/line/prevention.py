"""Tells a player what would have prevented their digger's death, naming only what would matter."""

from bot.screens.kit import advice, time_words, words
from bot.turns.turn import Turn
from game.core import Game
from game.idle import what_would_have_saved
from game.idle.suggestions import blocks, remedies, sources
from game.lifecycle import hollow
from game.state.run import Cause
from game.systems.siege import maw, walls
from game.systems.works import building
from game.units import DAY, HP, ceil_div

_MAX_GOODS_NAMED = 2
_HEADING = "**What would have prevented it:**"
_PAUSE_TIP = "Before a long absence, `/pause`."


def prevention_text(turn: Turn[object]) -> str:
    cause = turn.game.run.cause_of_death
    if cause not in (*remedies.LACKED, Cause.MAW_BREACH):
        return ""
    if chambers := hollow.fatal_trip_chambers(turn.game):
        return words.sentences(_HEADING, _trip_advice(turn, chambers))
    lacked = remedies.LACKED.get(cause)
    remedy = _provisions_advice(turn, lacked) if lacked else _wall_advice(turn)
    return words.sentences(_HEADING, remedy, _PAUSE_TIP)


def _trip_advice(turn: Turn[object], chambers: int) -> str:
    """Blame a trip of that many chambers into Black Hollow, a dungeon where days pass."""
    away = time_words.span(turn, chambers * turn.game.rules.hollow.chamber_seconds)
    return (
        f"staying home from Black Hollow. A trip of {words.count(chambers, 'chamber')} takes "
        f"{away}, and the village could not last that long without its digger."
    )


def _wall_advice(turn: Turn[object]) -> str:
    """Advise on a death by the Maw (the monster): unused blocks, or harder or more wall."""
    game = turn.game
    if missed := what_would_have_saved.missed_rescue(game):
        worth = {key: n * blocks.hardness(game, key) for key, n in missed.unused.items()}
        by_worth = sorted(worth, key=lambda key: -worth[key])
        unused = [words.amount(game.content, key, missed.unused[key]) for key in by_worth]
        named = [*unused[:_MAX_GOODS_NAMED], "the rest" if unused[_MAX_GOODS_NAMED:] else ""]
        return (
            f"the blocks in store. Raised in time, {words.series(named)} would have "
            f"held {advice.gain_text(turn, missed.gain, '')} longer."
        )
    daily_bite = sum(maw.base_bite(game, front) for front in game.save.maw.fronts)
    bite_text = f"By the end, the Maw ate {daily_bite:,} HP every {time_words.span(turn, DAY)}."
    if not (refined := blocks.refined_blocks(game)):
        return f"more wall, from a queue kept digging. {bite_text}"
    count = ceil_div(daily_bite * HP, walls.block_hp(game, refined[0]))
    daily_blocks = words.amount(game.content, refined[0], count)
    return f"harder wall, from the workshop. {bite_text} That is {daily_blocks}."


def _provisions_advice(turn: Turn[object], lacked: tuple[str, ...]) -> str:
    """Advise on a death from lack of food, water or both, which `lacked` lists."""
    game, sentences = turn.game, [f"{words.series(lacked)}."]
    if missed := what_would_have_saved.missed_rescue(game):  # Here `unused` counts work shifts.
        shifts = words.count(sum(missed.unused.values()), "shift")
        longer = advice.gain_text(turn, missed.gain, "")
        sentences.append(f"Spent on gathering, {shifts} would have bought {longer}.")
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
