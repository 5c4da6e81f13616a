"""Redraw the manual's pictures from runs that a scripted player really played.

python -m scripts.pictures [FOLDER] [--seed N]
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from balance import hold_servers
from balance.devoted import Devoted
from balance.hold_servers import Member
from balance.playthrough import LAST_DAY, Playthrough
from balance.strategies.refuge import PLANNED_DAY
from bot import art
from bot.art import from_save
from bot.art.chronicle import FeaturedDigger, chronicle_picture
from bot.art.hold import hold_picture
from game.content import Content, load_content
from game.content.progression import Slot
from game.hold.forecast import Forecast
from game.lifecycle import lineage
from game.state.hold import Hold
from game.systems.digger import looks
from game.systems.omens import schedule
from game.units import DAY, HOUR

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
AGES = {"early": (2, 2), "middle": (18, 4), "late": (80, 5)}  # The day, and its hour.
GRAVES = 6
STRIKING_OMENS = ("frost", "acid")  # Omens that change the whole picture.


@dataclass(frozen=True, kw_only=True)
class WellDressed(Devoted):
    """A devoted player who wears the unlocked cosmetics, different ones in each generation."""

    def visit(self, play: Playthrough) -> None:
        super().visit(play)
        game = play.game
        for slot in (Slot.HEADWEAR, Slot.HAIR, Slot.BEARD, Slot.TUNIC, Slot.BOOTS, Slot.EXTRA):
            wardrobe = [
                key
                for key, look in game.content.looks.items()
                if look.slot is slot and looks.is_unlocked(game, key)
            ]
            if wardrobe:
                play.do(partial(looks.wear, name=wardrobe[-game.run.generation % len(wardrobe)]))


def picture_at(play: Playthrough, day: int, hour: int) -> art.Picture:
    """Play until that day and draw it at that hour, since scripted visits tend to fall at dawn."""
    play.until(day)
    wait = (hour * HOUR - play.game.save.clock.day_seconds) % DAY
    play.manager.catch_up(wait)
    play.now += wait
    return art.cross_section(play.game)


def pictures(seed: int) -> Iterator[tuple[str, art.Picture]]:
    play = Playthrough(WellDressed(), seed, load_content())
    game = play.game
    for age, (day, hour) in AGES.items():
        yield age, picture_at(play, day, hour)

    yield "omen", omen_picture(seed)

    while not game.run.is_dead:
        play.manager.catch_up(DAY)
    yield "fallen", art.cross_section(game)
    yield "run-card", art.run_card(game)
    ghost = guest(play, "fell", is_ghost=True)

    play.until(LAST_DAY)
    yield "graveyard", art.graveyard(game, lineage.generations(game, 0, GRAVES))

    saviour = Playthrough(WellDressed(evacuation_day=PLANNED_DAY), seed, load_content())
    saviour.until(LAST_DAY)
    yield "sealed", art.ending(saviour.game)

    besieged = Playthrough(WellDressed(challenges=("two_fronts",)), seed + 1, load_content())
    yield "two-fronts", picture_at(besieged, *AGES["middle"])

    yield (
        "chronicle",
        chronicle_picture(
            [guest(saviour, "sealed the door"), ghost, guest(besieged, "dug deeper")]
        ),
    )

    yield "hold", siege_in_its_third_wave(seed)


def guest(play: Playthrough, caption: str, *, is_ghost: bool = False) -> FeaturedDigger:
    return FeaturedDigger(
        play.game.run.digger_name, caption, from_save.current_appearance(play.game), is_ghost
    )


def omen_picture(seed: int) -> art.Picture:
    """Draw the second day of one of `STRIKING_OMENS`, on the first seed that has one early."""
    content = load_content()
    rules = content.rules.omens
    plays = (Playthrough(WellDressed(), other, content) for other in count(seed))
    days = range(rules.first_day, rules.first_day + 4 * rules.every_days, rules.every_days)
    play, day = next(
        (play, day)
        for play in plays
        for day in days
        if schedule.omen_on(play.game, day) in STRIKING_OMENS
    )
    return picture_at(play, day + 1, 2)


def siege_in_its_third_wave(seed: int) -> art.Picture:
    content, seen = load_content(), list[art.Picture]()

    def press(_: Content, hold: Hold, ahead: Forecast, member: Member) -> hold_servers.Choice:
        if not seen and hold.number == 2 and hold.seconds > hold.waves[2].at:
            seen.append(hold_picture(content, hold, ahead))
        return hold_servers.first_button(content, hold, ahead, member)

    materials = hold_servers.Materials(
        [["stone", "clay", "wood"], ["brick", "iron", "stone"]], [], []
    )
    hold_servers.defend(
        content, seed, hold_servers.members(content, seed, materials, 12, press), sieges=2
    )
    return seen[0]


def main(folder: Annotated[Path, typer.Argument()] = PICTURES, seed: int = 3) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures(seed):
        path = folder / f"{name}.png"
        path.write_bytes(picture.png)
        print(f"{path}: {picture.alt}")


if __name__ == "__main__":
    typer.run(main)
