"""Print the median and the greatest size of the /status screen over scripted games.

python -m scripts.panel_length [--seeds N] [--show]
"""

from statistics import median

import typer

from balance.casual import Casual
from balance.devoted import Devoted
from tests.support.panel_sizes import Fitful, buttons, characters, lines, panels


def main(seeds: int = 3, *, show: bool = False) -> None:
    print("Median/longest.\nplayer    panel  count characters   lines buttons")
    for name, player in {"casual": Casual(), "devoted": Devoted(), "fitful": Fitful()}.items():
        seen = [each for seed in range(seeds) for each in panels(player, seed)]
        for kind in ("visit", "press", "heir", "death", "ending"):
            if found := sorted((shown for of, shown in seen if of == kind), key=characters):
                sizes = ([*map(size, found)] for size in (characters, lines, buttons))
                cell = [f"{median(each):.0f}/{max(each)}" for each in sizes]
                print(f"{name:9} {kind:6} {len(found):5} {cell[0]:>10} {cell[1]:>7} {cell[2]:>7}")
                for screen in (found[len(found) // 2], found[-1]) if show else ():
                    print(f"\n{screen.embeds[0].title}\n{screen.embeds[0].description}\n")


if __name__ == "__main__":
    typer.run(main)
