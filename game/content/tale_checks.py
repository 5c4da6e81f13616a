"""What every tale must promise its player."""

from collections.abc import Iterator

from game.content.catalogue import Content
from game.content.effect_checks import Reference
from game.content.effects import Deal


def references(content: Content) -> Iterator[Reference]:
    for key, scene in content.tales.items():
        sequels = [answer.sequel for answer in scene.answers.values() if answer.sequel]
        yield f"tales/: {key}", [scene.who], content.cast
        yield f"tales/: {key}", sequels, content.tales


def shapes(content: Content) -> Iterator[str]:
    for key, scene in content.tales.items():
        if all(_has_price(answer.deal) for answer in scene.answers.values()):
            yield f"tales/: {key}: one answer must cost nothing"
    for key, answer in content.answers.items():
        if bool(answer.later) != bool(answer.after_days):
            yield f"tales/: {key}: later and after_days go together"
        if answer.after_days > content.rules.time.forecast_days // 2:
            yield f"tales/: {key}: what comes later must be well within the forecast"
        if any(_has_price(outcome.deal) for outcome in answer.later):
            yield f"tales/: {key}: what comes later may take, but cannot wait to be paid"
    for key, passage in content.passages.items():
        deal = passage.deal
        amounts = [*deal.costs.values(), *deal.takes.values(), *deal.gives.values()]
        if deal.wall or any(amount.per_soul or amount.of_held for amount in amounts):
            yield f"tales/: {key}: its figures would move while the scene waits; count in lots"


def _has_price(deal: Deal) -> bool:
    return bool(deal.costs or deal.shifts)
