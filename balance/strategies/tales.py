"""How scripted players answer a tale (a short story with a choice), using only what it shows.

Answers are valued in lots of wall blocks. A lot is an amount of a good that depends on the day.
"""

from statistics import mean

from balance.playthrough import Playthrough
from game.content.effects import Effects, Switch
from game.content.story import Passage, TaleAnswer
from game.core import Game
from game.systems import scale
from game.systems.effects import deals
from game.systems.people import tales
from game.systems.stores import goods
from game.units import DAY, WHOLE, Goods

# The value of a day on which the monster eats no wall, and of one on which its bite does not grow.
_BITE_DAY, _GROWTH_DAY = 1.3, 8.0
# The value of a shift (an action point), a follow-up tale, and a day of any other bonus.
_SHIFT, _SEQUEL, _BONUS_DAY = 0.06, 0.15, 0.08
_LOT_VALUES = {"blocks": 1.0, "gold": 0.6, "metal": 0.6, "rare": 0.5, "fuel": 0.5, "souls": 0.6}
_OTHER_LOT_VALUE = 0.3  # for a lot of any kind of ware that is not listed above
_SURPLUS_LOTS = 3  # A good of which more lots than this are in store counts for half.


def answer_first(play: Playthrough) -> int:
    """Choose the first answer that can be paid for. Return the presses that it took."""
    if not (payable := _payable(play.game)):
        return 0
    play.do(tales.answer, key=next(iter(payable)))
    return 2  # One hears the tale, and one answers.


def answer_best(play: Playthrough) -> None:
    if payable := _payable(play.game):
        best = max(payable, key=lambda key: _expected_value(play.game, payable[key]))
        play.do(tales.answer, key=best)


def _payable(game: Game) -> dict[str, TaleAnswer]:
    offered = tales.open_answers(game).items()
    return {key: one for key, one in offered if deals.can_pay(game, tales.terms(game, one))}


def _expected_value(game: Game, answer: TaleAnswer) -> float:
    later = mean([_value(game, outcome) for outcome in answer.later] or [0])
    return _value(game, answer) + later + _SEQUEL * bool(answer.sequel)


def _value(game: Game, passage: Passage) -> float:
    offered, deal = tales.terms(game, passage), passage.deal
    value = _goods_value(game, offered.gives)
    value -= _goods_value(game, offered.costs) + _goods_value(game, offered.takes)
    value += _SHIFT * (deal.rests - deal.shifts)
    value += _SHIFT * deal.digs_seconds / game.rules.shifts.work_seconds
    value += _BITE_DAY * (deal.drives_off_seconds / DAY + deal.forgets / WHOLE)
    value += _GROWTH_DAY * deal.bite_setback / WHOLE
    if deal.begins:
        value += deal.days * _daily_value(game.content.conditions[deal.begins].effects)
    return value


def _daily_value(effects: Effects) -> float:
    """Value a day of temporary effects by the wall they save or cost, or else at a flat rate."""
    spared = WHOLE - effects.bite + sum(more - WHOLE for more in effects.toughness.values())
    if spared:
        return _BITE_DAY * spared / WHOLE
    if Switch.NO_BIRTHS in effects.switches:
        return 0  # Whatever else it brings is about the worth of the births.
    slows = min(effects.pace.values(), default=WHOLE) < WHOLE
    return -2 * _BONUS_DAY if slows or effects.stats.get("shift_work", 0) < 0 else _BONUS_DAY


def _goods_value(game: Game, amounts: Goods) -> float:
    content, day = game.content, game.save.council.asked_day
    total, unvalued = 0.0, dict(amounts)
    for ware in content.wares:
        good, lot = scale.of_ware(content, day, ware, WHOLE)
        discount = 2 if goods.in_stock(game, good) > _SURPLUS_LOTS * lot else 1
        total += unvalued.pop(good, 0) / lot * _LOT_VALUES.get(ware, _OTHER_LOT_VALUE) / discount
    return total
