"""How a scripted player answers a tale, from what its page shows."""

from functools import partial
from statistics import mean

from game.balance.playthrough import Playthrough
from game.content.effects import Effects
from game.content.tales import Answer, Passage
from game.core import Game
from game.systems import scale
from game.systems.effects import deals
from game.systems.people import tales
from game.systems.stores import goods
from game.units import DAY, WHOLE, Goods

# Worth is reckoned in lots of blocks.
_BITE_DAY, _GROWTH_DAY, _SHIFT, _SEQUEL, _BOON_DAY = 1.3, 8.0, 0.06, 0.15, 0.06
_WANTED = {"blocks": 1.0, "gold": 0.6, "metal": 0.6, "rare": 0.5, "fuel": 0.5, "souls": 0.4}
_OTHER, _HEAPED_LOTS = 0.3, 3


def answer_first(play: Playthrough) -> None:
    """The first button that can be paid for."""
    if payable := _payable(play.game):
        play.do(partial(tales.answer, key=next(iter(payable))))


def answer_best(play: Playthrough) -> None:
    if payable := _payable(play.game):
        best = max(payable, key=lambda key: _promise(play.game, payable[key]))
        play.do(partial(tales.answer, key=best))


def _payable(game: Game) -> dict[str, Answer]:
    offered = tales.answers(game).items()
    return {key: one for key, one in offered if deals.can_pay(game, tales.terms(game, one))}


def _promise(game: Game, answer: Answer) -> float:
    later = mean([_worth(game, outcome) for outcome in answer.later] or [0])
    return _worth(game, answer) + later + _SEQUEL * bool(answer.sequel)


def _worth(game: Game, passage: Passage) -> float:
    offered, deal = tales.terms(game, passage), passage.deal
    worth = _in_lots(game, offered.gives)
    worth -= _in_lots(game, offered.costs) + _in_lots(game, offered.takes)
    worth += _SHIFT * (deal.rests - deal.shifts)
    worth += _SHIFT * deal.digs_seconds / game.rules.shifts.work_seconds
    worth += _BITE_DAY * (deal.drives_off_seconds / DAY + deal.forgets / WHOLE)
    worth += _GROWTH_DAY * deal.holds_back / WHOLE
    if deal.begins:
        worth += deal.days * _daily_worth(game.content.conditions[deal.begins].effects)
    return worth


def _daily_worth(effects: Effects) -> float:
    spared = WHOLE - effects.bite + sum(more - WHOLE for more in effects.toughness.values())
    if spared:
        return _BITE_DAY * spared / WHOLE
    slows = min(effects.pace.values(), default=WHOLE) < WHOLE
    return -2 * _BOON_DAY if slows or effects.stats.get("shift_work", 0) < 0 else _BOON_DAY


def _in_lots(game: Game, amounts: Goods) -> float:
    """What lies in heaps is worth half as much."""
    content, day = game.content, game.save.council.asked_day
    total, left = 0.0, dict(amounts)
    for ware in content.wares:
        ((good, lot),) = scale.goods(content, day, {ware: WHOLE}).items()
        glut = 2 if goods.held(game, good) > _HEAPED_LOTS * lot else 1
        total += left.pop(good, 0) / lot * _WANTED.get(ware, _OTHER) / glut
    return total
