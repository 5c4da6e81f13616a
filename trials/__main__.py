"""`python -m trials NAME [SIZE ...]` runs one trial in a temporary folder. See docs/trials.md."""

import argparse
import asyncio
import inspect
import tempfile
from pathlib import Path

from trials import kill, kill_bells, kill_hold, many_holds, overload, soak, thousand_deaths

TRIALS = {
    module.__name__.removeprefix("trials."): module.run
    for module in (kill, kill_hold, kill_bells, overload, soak, thousand_deaths, many_holds)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m trials", description=__doc__)
    parser.add_argument("name", choices=TRIALS)
    parser.add_argument("sizes", nargs="*", type=int, metavar="SIZE")
    arguments = parser.parse_args()
    run = TRIALS[arguments.name]
    _, *size_names = inspect.signature(run).parameters
    if len(arguments.sizes) > len(size_names) or any(size < 1 for size in arguments.sizes):
        parser.error(f"{arguments.name} takes these sizes, each at least 1: {size_names}")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(Path(folder), *arguments.sizes))
