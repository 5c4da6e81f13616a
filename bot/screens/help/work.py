"""The guide's pages on digging, materials, crafts and buildings."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import uses, words
from bot.screens.kit.sources import source
from game.grid import STRATUM_ROWS


def digging(of: Subject) -> Iterator[str]:
    content, rules = of.content, of.content.rules.digging
    yield (
        "`/dig` takes a goal, deeper or a material, works a shift, and queues up to "
        f"{of.span(rules.queue_seconds)} more. Each stratum needs a better pick than the one above."
    )
    for number, stratum in enumerate(content.strata.values()):
        held = ", ".join(words.name(content, key) for key in stratum.mix | stratum.veins)
        yield f"**{words.capital(stratum.name)}**, from {number * STRATUM_ROWS} m: {held}."
    yield words.lines(
        *(
            f"**{words.capital(pick.name)}.** {uses.purpose(content, key)}"
            for key, pick in content.picks.items()
        )
    )
    yield words.lines(
        "The weather turns with hand work, and changes nothing else.",
        *(f"**{words.capital(kind.name)}.** {kind.blurb}" for kind in content.weather.values()),
    )


def materials(of: Subject) -> Iterator[str]:
    for key, material in of.content.materials.items():
        if purpose := uses.purpose(of.content, key):
            how = words.capital(source(of.content, key)[0])
            yield f"**{words.capital(material.name)}.** {how}. {purpose}"
        else:
            yield f"**{words.capital(material.name)}.** Only ever wall, which comes ready laid."


def crafts(of: Subject) -> Iterator[str]:
    content = of.content
    yield (
        f"`/craft` pays at once, and the workshop finishes while you are away. It takes "
        f"{content.rules.workshop.orders} kinds of order side by side. Times are before any bonus."
    )
    for recipe in content.recipes.values():
        batch = f"{recipe.name} ×{recipe.amount}" if recipe.amount > 1 else recipe.name
        cost, time = words.goods(content, recipe.cost), of.span(recipe.seconds)
        yield words.sentences(
            f"**{words.capital(batch)}:** {cost}, in {time}.", of.needs(recipe.needs)
        )


def buildings(of: Subject) -> Iterator[str]:
    yield (
        "`/build` puts one up at once. Villagers crew the machines, and refill their tanks from "
        "your stores each dawn. What wears out, only you can repair. Figures are for the first of "
        "each, before any bonus; a further one can cost more."
    )
    for key, building in of.content.buildings.items():
        workings = uses.workings(of.content, key, of.pace)
        yield words.lines(
            words.sentences(
                f"**{words.capital(building.name)}:** {words.goods(of.content, building.cost)}.",
                of.needs(building.needs),
            ),
            words.sentences(building.blurb, workings),
        )
