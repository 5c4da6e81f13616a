"""Looks: what the digger wears, one to a slot. Some have effects, and some must be unlocked.

`Slot.CLASS` has the signature look of the digger's calling (class), and cannot be set by hand.
"""

from game.content.progression import Slot
from game.core import Game
from game.lookup import resolve
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.systems import unlocks
from game.units import WHOLE


def is_unlocked(game: Game, key: str) -> bool:
    look = game.content.looks[key]
    return look.slot is not Slot.CLASS and unlocks.is_met(game, look.unlocked_by)


def announce_earned(game: Game) -> None:
    announced = game.profile.looks_announced
    for key, look in game.content.looks.items():
        if look.unlocked_by and key not in announced and unlocks.is_met(game, look.unlocked_by):
            announced.append(key)
            game.emit(EventKind.LOOK_EARNED, key)


def nearest_unlock(game: Game) -> tuple[str, int] | None:
    """Return the id of the look closest to unlocking, and the progress on its requirement."""
    locked = [
        (done * WHOLE // look.unlocked_by.at_least, key, done)
        for key, look in game.content.looks.items()
        if look.unlocked_by
        and (done := unlocks.progress(game, look.unlocked_by)) < look.unlocked_by.at_least
    ]
    return max(locked)[1:] if locked else None


def wear(game: Game, name: str) -> str:
    game.require_active()
    key = resolve(name, game.content.looks)
    look = game.content.looks[key]
    if look.slot is Slot.CLASS:
        raise Refusal(Reason.SIGNATURE_SLOT)
    unlocks.require(game, [look.unlocked_by] if look.unlocked_by else [], key)
    _freeze_effects_until_dawn(game)
    game.run.cosmetics_loadout[look.slot.value] = key
    return key


def take_off(game: Game, slot: Slot) -> None:
    game.require_active()
    if slot is Slot.CLASS:
        raise Refusal(Reason.SIGNATURE_SLOT)
    _freeze_effects_until_dawn(game)
    game.run.cosmetics_loadout.pop(slot, None)


def _freeze_effects_until_dawn(game: Game) -> None:
    """Keep the effects of what was worn at dawn, so that changing for one task gains nothing."""
    if game.save.training.dawn_looks is None:
        game.save.training.dawn_looks = [*game.run.cosmetics_loadout.values()]


def at_dawn(game: Game) -> None:
    """Apply the effects of any looks that were changed since the last dawn."""
    if game.save.training.dawn_looks is not None:
        game.save.training.dawn_looks = None
        game.refresh_modifiers()


def reseed_class_signature(game: Game) -> None:
    """Put on the signature look of the present calling, or take it off if there is none."""
    loadout, calling = game.run.cosmetics_loadout, game.run.calling
    if calling:
        loadout[Slot.CLASS.value] = game.content.callings[calling].signature
    else:
        loadout.pop(Slot.CLASS, None)
    game.refresh_modifiers()


def removed_by_new_run(game: Game) -> list[str]:
    cleared = game.rules.line.bared_slots
    return [key for slot, key in game.run.cosmetics_loadout.items() if slot in cleared]


def reset_run_equipment(game: Game, worn: dict[str, str]) -> None:
    """Put the last run's looks (`worn`) on a new run, except in the slots that carry effects."""
    cleared = game.rules.line.bared_slots
    game.run.cosmetics_loadout = {slot: key for slot, key in worn.items() if slot not in cleared}
    reseed_class_signature(game)
