"""`python -m benchmarks [PART ...]`. The figures mean most on a quiet machine with two cores."""

import argparse
import asyncio
import os
import platform
import subprocess
import sys
import time
import traceback
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import boards, report, scale, simulator, throughput, timings
from game import compiled

ROOT = Path(__file__).parents[1]
PARTS = {
    part.__name__.partition(".")[2]: part
    for part in (simulator, timings, throughput, scale, boards)
}


async def run(names: list[str]) -> bool:
    """Gives whether every part ran. One that breaks does not cost the figures of the others."""
    start, targets, all_ran = time.monotonic(), [], True
    print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} cores")
    print(f"Rules: {compiled.describe_build()}\n")
    for name in names:
        try:
            targets += await PARTS[name].measure()
        except Exception as error:
            traceback.print_exc()
            targets.append(report.Target(f"The {name} part", "runs", type(error).__name__, False))
            all_ran = False
    report.verdicts(targets)
    met = sum(target.is_met for target in targets)
    print(f"{met} of {len(targets)} targets met, in {time.monotonic() - start:.0f} s")
    return all_ran


def _run_again_on_a_wheel() -> int:
    """Install the wheel that hosts get in a temporary folder, and run this program on that."""
    print("Building the wheel first.", flush=True)
    with TemporaryDirectory(prefix="mawbound-wheel-") as installed:
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
        subprocess.run([*pip, "--target", installed, ROOT], check=True)
        # -P keeps the working directory, and so the checkout's source, from coming first.
        command = [sys.executable, "-P", "-m", "benchmarks", *sys.argv[1:]]
        search_path = os.pathsep.join([installed, str(ROOT)])
        return subprocess.call(command, env=os.environ | {"PYTHONPATH": search_path})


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
    if compiled.is_checkout():
        sys.exit(_run_again_on_a_wheel())
    sys.exit(not asyncio.run(run(names or list(PARTS))))


if __name__ == "__main__":
    main()
