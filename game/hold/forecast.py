"""Forecasts the siege of a Hold (a server's shared fortress) if nobody adds to its walls."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from game.content import Content
from game.hold import siege, tiers
from game.state.hold import Gate, GateSide, Hold, Wave
from game.units import HP, ceil_div


class Prospect(NamedTuple):
    wave: Wave
    short: int  # HP of its bite that the wall will not stop


@dataclass(frozen=True, slots=True)
class Forecast:
    """What the waves in sight will do. Each time is in seconds on the siege's clock."""

    prospects: list[Prospect]
    falls: GateSide | None  # the first gate to fall, including one that already has
    falls_at: int
    horizon: int  # when the last wave in sight leaves
    changes_at: int  # when a wave is next sighted, arrives or leaves, or a gate falls
    next_tier: int | None  # known once the last wave is in sight
    sighting_at: int | None  # when the next wave comes into sight


def look_ahead(content: Content, hold: Hold) -> Forecast:
    gates = {side: Gate(gate.hp, dict(gate.wall)) for side, gate in hold.gates.items()}
    copy = replace(hold, gates=gates)
    prospects = [
        Prospect(wave, ceil_div(siege.fight(content, copy, wave.until), HP))
        for wave in siege.known_waves(content, hold)
    ]
    sightings = [wave.at - content.hold.siege.known_seconds for wave in hold.waves]
    moments = [*sightings, *(at for wave in hold.waves for at in (wave.at, wave.until))]
    changes_at = min((at for at in (*moments, copy.fell_at) if at > hold.seconds), default=0)
    is_all_seen = copy.seconds == siege.ends_at(hold)
    next_tier = tiers.judge(content.hold.siege, copy).next_tier if is_all_seen else None
    sighting_at = next((at for at in sightings if at > hold.seconds), None)
    return Forecast(
        prospects, copy.fell, copy.fell_at, copy.seconds, changes_at, next_tier, sighting_at
    )
