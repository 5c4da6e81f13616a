"""Measures commands a second with 64 in flight and 1,000 players, against two baseline bots."""

from benchmarks import report, rig, saves, visits
from loopback.load import Result


async def measure() -> list[report.Target]:
    floor = await rig.baseline("floor", 6000)
    usual = await rig.baseline("conventional", 3000)
    text, pictures = await _mawbound(visits.TEXT), await _mawbound(visits.PICTURES)
    results = {
        "floor.py": floor,
        "conventional.py": usual,
        "Mawbound, text replies": text,
        "Mawbound, pictures": pictures,
    }
    report.table(
        f"Throughput, {rig.IN_FLIGHT} in flight. Refusals take their time and are not counted.",
        ("Bot", "A second", "CPU ms", "p50 ms", "p99 ms", "Done", "Refused", "Unanswered"),
        [
            (name, r.per_second, r.cpu_ms, r.p50_ms, r.p99_ms, r.completed, r.refused, r.unanswered)
            for name, r in results.items()
        ],
    )
    return [
        _target("Commands and buttons with a text reply, half of them actions", text, usual, 2),
        _target("/status and /dig, with their picture", pictures, usual, 1),
    ]


async def _mawbound(visit: visits.Visit) -> Result:
    async with rig.empty_world() as world:
        return await visits.all_at_once(world, world.add(saves.MIX, rig.PLAYERS), visit)


def _target(work: str, ours: Result, usual: Result, times: int) -> report.Target:
    ratio = ours.per_second / usual.per_second
    result = f"{ratio:.2f}×: {ours.per_second:.0f} against {usual.per_second:.0f} a second"
    return report.Target(work, f"{times}× conventional.py", result, ratio >= times)
