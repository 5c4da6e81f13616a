"""Press the screens' suggestions in scripted games, and print how often they kept their promises.

python -m scripts.advice [SEEDS]
"""

import sys

from balance.casual import Casual
from balance.devoted import Devoted
from game.content import load_content
from tests.support.advice_audit import audit


def main(seeds: int = 2) -> None:
    challenge_sets = [(), *((key,) for key in load_content().challenges)]
    players = [kind(challenges=chosen) for chosen in challenge_sets for kind in (Casual, Devoted)]
    found = audit([(one, 10 * seed + n) for seed in range(seeds) for n, one in enumerate(players)])
    print(f"{found.counts.pop('states'):,} states")
    for check, count in found.counts.items():
        passed = count - len(found.faults[check])
        print(f"{check}: {passed:,} of {count:,} ({found.share(check):.1%})")
        for _, case in sorted(found.faults[check], reverse=True)[:5]:
            print(f"    {case}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
