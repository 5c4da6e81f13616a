"""The calling's feat.

Feats come by the calendar, and more than one can be held, so one that waits a few days costs
nothing. The count is the line's: neither an heir nor a change of calling brings another.
"""

from game import dawns
from game.content import Content
from game.content.effects import Deal
from game.core import Game
from game.refusals import Reason, Refusal
from game.state.events import Happened
from game.systems.digger import skills
from game.systems.effects import deals
from game.systems.effects.deals import Terms


def of_calling(content: Content, calling: str) -> str | None:
    return next((key for key, feat in content.feats.items() if feat.calling == calling), None)


def own(game: Game) -> str | None:
    return of_calling(game.content, game.run.calling)


def _earned(game: Game) -> int:
    rules = game.rules.feats
    return max(0, (game.run.days_survived - rules.first_day) // rules.every_days + 1)


def held(game: Game) -> int:
    unspent = _earned(game) - game.save.training.feats_spent
    return max(0, min(unspent, game.rules.feats.most_held)) if game.run.calling else 0


def is_full(game: Game) -> bool:
    """Whether the next to come would be lost."""
    return held(game) == game.rules.feats.most_held


def seconds_to_next(game: Game) -> int:
    rules = game.rules.feats
    count = max(_earned(game), game.save.training.feats_spent)
    return dawns.seconds_to_day(game, rules.first_day + count * rules.every_days)


def seconds_to_wait(game: Game) -> int:
    """Until it can be done: one must be in hand, and the last must have run its course."""
    if (key := own(game)) is None:
        return 0
    begun = {deal.begins for deal in _deals(game, key)}
    days = [one.until_day for one in game.save.conditions if one.id in begun]
    ends = [dawns.seconds_to_day(game, day) for day in days]
    return max([0 if held(game) else seconds_to_next(game), *ends])


def is_ready(game: Game) -> bool:
    return held(game) > 0 and not seconds_to_wait(game)


def _deals(game: Game, key: str) -> list[Deal]:
    feat, home = game.content.feats[key], skills.home_skill(game)
    perks = map(game.content.perks.__getitem__, game.save.training.perks)
    reshaped = next((perk.then for perk in perks if perk.then and perk.skill == home), feat.then)
    return [feat.deal, *reshaped]


def terms(game: Game, key: str) -> list[Terms]:
    """As the digger's perks shape it. The first holds the whole price."""
    return [deals.terms(game, deal) for deal in _deals(game, key)]


def affordable(game: Game) -> tuple[str, Terms] | None:
    """The feat and its price, if it could be done this moment."""
    if not (is_ready(game) and (key := own(game))):
        return None
    price = deals.terms(game, game.content.feats[key].deal)
    return (key, price) if deals.can_pay(game, price) else None


def perform(game: Game) -> list[Terms]:
    game.require_started()
    if (key := own(game)) is None:
        raise Refusal(Reason.CLASSLESS)
    if wait := seconds_to_wait(game):
        raise Refusal(Reason.FEAT_NOT_READY, key, need=wait)
    done = [deals.strike(game, part, key) for part in terms(game, key)]
    game.save.training.feats_spent = _earned(game) - held(game) + 1
    skills.earn(game, game.content.callings[game.run.calling].skill, game.rules.feats.xp)
    game.emit(Happened.FEAT_DONE, key)
    return done
