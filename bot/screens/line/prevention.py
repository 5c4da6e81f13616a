"""What would have prevented a death: only what would really have mattered."""

from bot.screens.kit import advice, time_words, words
from bot.turns.turn import Turn
from game.core import Game
from game.idle import hindsight
from game.idle.suggestions import blocks, remedies, sources
from game.lifecycle import hollow
from game.state.run import Cause
from game.systems.siege import maw, walls
from game.systems.works import building
from game.units import DAY, HP, ceil_div

_GOODS_NAMED = 2
_HEAD = "**What would have prevented it:**"
_PAUSE = "Before a long absence, `/pause`."


def prevention(turn: Turn[object]) -> str:
    cause = turn.game.run.cause_of_death
    if cause not in (*remedies.LACKED, Cause.MAW_BREACH):
        return ""
    if chambers := hollow.fatal_trip(turn.game):
        return words.sentences(_HEAD, _trip(turn, chambers))
    lacked = remedies.LACKED.get(cause)
    return words.sentences(_HEAD, _provisions(turn, lacked) if lacked else _wall(turn), _PAUSE)


def _trip(turn: Turn[object], chambers: int) -> str:
    """The stores now hold the trip's loot, which came too late to be a remedy."""
    away = time_words.span(turn, chambers * turn.game.rules.hollow.chamber_seconds)
    return (
        f"staying home from Black Hollow. A trip of {words.count(chambers, 'chamber')} takes "
        f"{away}, and the village could not last that long without its digger."
    )


def _wall(turn: Turn[object]) -> str:
    game = turn.game
    if missed := hindsight.missed(game):
        worth = {key: n * blocks.hardness(game, key) for key, n in missed.unused.items()}
        keys = sorted(worth, key=lambda key: -worth[key])
        unused = [words.amount(game.content, key, missed.unused[key]) for key in keys]
        named = [*unused[:_GOODS_NAMED], "the rest" if unused[_GOODS_NAMED:] else ""]
        return (
            f"the blocks in store. Raised in time, {words.series(named)} would have "
            f"held {advice.gained(turn, missed.gain, '')} longer."
        )
    bite = sum(maw.bite(game, front) for front in game.save.maw.fronts)
    eats = f"By the end, the Maw ate {bite:,} HP every {time_words.span(turn, DAY)}."
    if not (refined := blocks.refined_blocks(game)):
        return f"more wall, from a queue kept digging. {eats}"
    count = ceil_div(bite * HP, walls.block_hp(game, refined[0]))
    meal = words.amount(game.content, refined[0], count)
    return f"harder wall, from the workshop. {eats} That is {meal}."


def _provisions(turn: Turn[object], lacked: tuple[str, ...]) -> str:
    game, told = turn.game, [f"{words.series(lacked)}."]
    if missed := hindsight.missed(game):
        shifts = words.count(sum(missed.unused.values()), "shift")
        longer = advice.gained(turn, missed.gain, "")
        told.append(f"Spent on gathering, {shifts} would have bought {longer}.")
    if works := words.series(filter(None, (_works(game, good) for good in lacked))):
        told.append(f"{words.capital(works)} would have brought in more.")
    return words.sentences(*told)


def _works(game: Game, good: str) -> str:
    """One that the digger could have built."""
    for key, entry in reversed(game.content.buildings.items()):
        if sources.supplies(entry, good) and building.can_add(game, key):
            return f"another {entry.name}" if building.standing(game, key) else words.a(entry.name)
    return ""
