"""`python -m benchmarks [PART ...]`. The figures mean most on a quiet machine with two cores."""

import argparse
import asyncio
import os
import platform
import time

from benchmarks import boards, report, scale, simulator, throughput, timings

PARTS = {
    part.__name__.partition(".")[2]: part
    for part in (simulator, timings, throughput, scale, boards)
}


async def run(names: list[str]) -> None:
    start, targets = time.monotonic(), []
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores\n")
    for name in names:
        targets += await PARTS[name].measure()
    report.verdicts(targets)
    met = sum(target.is_met for target in targets)
    print(f"{met} of {len(targets)} targets met, in {time.monotonic() - start:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        epilog="\n".join(f"{name:<12}{part.__doc__}" for name, part in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="by default, all of them")
    names = parser.parse_args().parts
    if unknown := set(names) - PARTS.keys():
        parser.error(f"no part {', '.join(unknown)}; choose from {', '.join(PARTS)}")
    asyncio.run(run(names or list(PARTS)))


if __name__ == "__main__":
    main()
