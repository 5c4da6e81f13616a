"""Feats: each calling (the digger's class) has one special action, such as luring the monster.

A feat is made of deals, which are exchanges defined in the tables. A use is earned every few days,
and a few can be stored. Uses belong to the run: a new digger or calling does not bring another.
"""

from game.content import Content
from game.content.effects import Deal
from game.core import Game
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.systems.digger import skills
from game.systems.effects import deals
from game.systems.effects.deals import Terms


def of_calling(content: Content, calling: str) -> str | None:
    return next((key for key, feat in content.feats.items() if feat.calling == calling), None)


def of_digger(game: Game) -> str | None:
    return of_calling(game.content, game.run.calling)


def _uses_earned(game: Game) -> int:
    rules = game.rules.feats
    return max(0, (game.run.days_survived - rules.first_day) // rules.every_days + 1)


def stored_uses(game: Game) -> int:
    unspent = _uses_earned(game) - game.save.training.feats_spent
    return max(0, min(unspent, game.rules.feats.max_saved)) if game.run.calling else 0


def is_full(game: Game) -> bool:
    """Whether no more uses can be stored, so that the next one earned would be lost."""
    return stored_uses(game) == game.rules.feats.max_saved


def seconds_to_next_use(game: Game) -> int:
    rules = game.rules.feats
    count = max(_uses_earned(game), game.save.training.feats_spent)
    return game.seconds_to_day(rules.first_day + count * rules.every_days)


def seconds_until_ready(game: Game) -> int:
    """Return the time until a use is stored and the last use's lasting effects have expired."""
    if (key := of_digger(game)) is None:
        return 0
    condition_ids = {deal.begins for deal in _deals(game, key)}
    end_days = [one.until_day for one in game.save.conditions if one.id in condition_ids]
    waits = [game.seconds_to_day(day) for day in end_days]
    return max([0 if stored_uses(game) else seconds_to_next_use(game), *waits])


def is_ready(game: Game) -> bool:
    return stored_uses(game) > 0 and not seconds_until_ready(game)


def _deals(game: Game, key: str) -> list[Deal]:
    """Return the feat's own deal, then its follow-up deals, which a perk may replace."""
    feat, skill = game.content.feats[key], skills.calling_skill(game)
    perks = (game.content.perks[perk_id] for perk_id in game.save.training.perks)
    follow_ups = next((perk.then for perk in perks if perk.then and perk.skill == skill), feat.then)
    return [feat.deal, *follow_ups]


def terms(game: Game, key: str) -> list[Terms]:
    """Return the actual amounts of each of the feat's deals. The first has the whole price."""
    return [deals.terms(game, deal) for deal in _deals(game, key)]


def usable(game: Game) -> tuple[str, Terms] | None:
    """Return the feat's id and its first deal's terms, if it is ready and affordable."""
    if not (is_ready(game) and (key := of_digger(game))):
        return None
    price = deals.terms(game, game.content.feats[key].deal)
    return (key, price) if deals.can_pay(game, price) else None


def perform(game: Game) -> list[Terms]:
    game.require_started()
    if (key := of_digger(game)) is None:
        raise Refusal(Reason.CLASSLESS)
    if wait := seconds_until_ready(game):
        raise Refusal(Reason.FEAT_NOT_READY, key, need=wait)
    done = [deals.make(game, part, key) for part in terms(game, key)]
    # Uses that were lost by exceeding the cap count as spent too.
    game.save.training.feats_spent = _uses_earned(game) - stored_uses(game) + 1
    skills.earn(game, game.content.callings[game.run.calling].skill, game.rules.feats.xp)
    game.emit(EventKind.FEAT_DONE, key)
    return done
