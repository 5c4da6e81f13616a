"""All that a player has found, in this line and those before it."""

from collections.abc import Iterable

from game.core import Game
from game.state.codex import Codex


def so_far(game: Game) -> Codex:
    kept, run, ending = game.profile.codex, game.run, game.run.ending
    peaks = {key: max(held, kept.peaks.get(key, 0)) for key, held in run.peaks.items()}
    return Codex(
        discoveries=_joined(kept.discoveries, run.discovery_types_found),
        buildings=_joined(kept.buildings, run.machines_built),
        peaks=kept.peaks | peaks,
        omens=_joined(kept.omens, (omen.id for omen in game.save.omens.met)),
        endings=_joined(kept.endings, [ending] if ending else []),
    )


def _joined(old: list[str], new: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*old, *new]))
