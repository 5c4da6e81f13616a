"""The guide's pages on the village, its tales and the scout."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import words
from game.units import DAY


def paragraphs(of: Subject) -> Iterator[str]:
    content, rules = of.content, of.content.rules.village
    yield (
        f"It starts with {rules.starter_souls} souls, who eat after the digger. Each dawn it grows "
        f"if it has {of.span(rules.plenty_days * DAY)} of food and water in store, room, warm "
        "hearths and a sound wall. More souls crew more machines, raise more wall and eat more."
    )
    yield words.lines(
        "**What costs souls**",
        "No food or no water: people die, and more with each day of it.",
        f"A hearth that is cold or off: {words.percent(rules.leaving_share)} leave each dawn.",
    )
    forage = words.goods(content, {kind.gives: kind.amount for kind in content.forage.values()})
    yield f"A shift of `/gather` brings about one of: {forage}."
    yield "**The elder's goals:** " + words.dotted(*(goal.name for goal in content.goals.values()))


def tales(of: Subject) -> Iterator[str]:
    content, rules = of.content, of.content.rules
    yield (
        f"Every {of.span(rules.tales.every_days * DAY)} a villager brings a **tale** to "
        "`/village`, and waits until the next is due. Left alone, it lapses at no cost. No scene "
        "comes twice in a line, and those that you have never answered come first."
    )
    yield (
        "Each answer shows its price, and whether something will come of it. That happens at a "
        "later dawn, with you or without you, and the forecast counts it once you have answered. "
        "Some answers lead to another scene."
    )
    yield (
        f"**The scout** comes every {of.span(rules.scout.every_days * DAY)}, stays for "
        f"{of.span(rules.scout.stays_days * DAY)}, always has blocks to sell, and buys what you "
        f"dig at {words.percent(rules.scout.pays)} of its worth."
    )
    yield (
        "Prices and rewards in tales, in the scout's pack and in Black Hollow grow with the day, "
        "and turn to better goods. An offer keeps its figures for as long as it stands."
    )
    cast = (f"{villager.name}, {villager.role}" for villager in content.cast.values())
    yield f"**You may meet:** {words.dotted(*cast)}"
