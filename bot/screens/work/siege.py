"""How each front stands, and how the Maw finds its blocks, for the wall's page."""

from collections import Counter

from bot.screens.kit import icons, time_words, words
from bot.turns.turn import Turn
from game.core import Game
from game.state.sections import Front
from game.systems.siege import maw, walls
from game.units import DAY, HP, WHOLE, ceil_div


def state(turn: Turn[object], front: Front) -> str:
    game = turn.game
    blocks: Counter[str] = Counter()
    for layer in front.layers:
        blocks[layer.material] += ceil_div(layer.hp, layer.block_hp)
    hp = sum(layer.hp for layer in front.layers) // HP
    if front.walk_seconds:
        doing = f"The Maw is {time_words.wait(turn, front.walk_seconds)} away."
    else:
        meal = words.name(game.content, front.layers[0].material) if front.layers else "the gate"
        doing = f"The Maw is chewing {meal}."
    return words.lines(
        words.dotted(
            f"🧱 **{front.side.title()}**",
            f"{blocks.total():,}/{walls.capacity(game):,} blocks",
            f"{hp:,} HP",
            f"gate {ceil_div(front.gate_hp, HP):,} HP",
        ),
        icons.goods(game.content, blocks),
        _appetite(turn, front, doing),
    )


def familiarity(game: Game) -> str:
    known = sorted(game.save.maw.familiarity.items(), key=lambda item: -item[1])
    tastes = words.series(
        f"{words.name(game.content, key)} {words.percent(share)}" for key, share in known if share
    )
    return f"It has learned to eat {tastes} faster. A mixed wall lasts longer." if tastes else ""


def toughness(game: Game) -> str:
    """Of the blocks at hand, whether an omen, a relic or a legacy is the cause."""
    standing = {layer.material for front in game.save.maw.fronts for layer in front.layers}
    alike: dict[int, list[str]] = {}
    for key, factor in game.mods.toughness.items():
        is_at_hand = key in standing or (key in game.save.inventory and walls.block_hp(game, key))
        if factor != WHOLE and is_at_hand:
            alike.setdefault(factor, []).append(words.name(game.content, key))
    told = [
        f"{words.series(names)} {'last' if names[1:] else 'lasts'} {factor / WHOLE:.3g}× as long"
        for factor, names in sorted(alike.items(), reverse=True)
    ]
    return f"As wall, for now: {'; '.join(told)}." if told else ""


def _appetite(turn: Turn[object], front: Front, doing: str) -> str:
    usual, today = maw.bite(turn.game, front), maw.bite_today(turn.game, front)
    day = time_words.span(turn, DAY)
    if not today:
        return f"The Maw is not biting for now. Its usual bite is {usual:,} HP every {day}."
    if today != usual:
        return f"{doing} For now it eats {today:,} HP every {day}, in place of {usual:,}."
    return f"{doing} It eats {usual:,} HP every {day}, and more with each dawn."
