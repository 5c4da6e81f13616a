"""The /help topics about work and the village. Each function yields one topic's paragraphs."""

from collections.abc import Iterator

from bot.screens.help.context import HelpContext
from bot.screens.kit import item_words, words
from game.grid import STRATUM_ROWS
from game.units import DAY


def digging(context: HelpContext) -> Iterator[str]:
    content, rules = context.content, context.content.rules.digging
    yield (
        "`/dig` takes a goal, deeper or a material, works a shift, and queues up to "
        f"{context.span(rules.queue_seconds)} more. Each stratum needs a better pick than the one "
        "above. Work keeps to a goal that you chose while it can, or until `/dig goal:auto`."
    )
    for number, stratum in enumerate(content.strata.values()):
        found = ", ".join(words.name(content, key) for key in stratum.mix | stratum.veins)
        yield f"**{words.capital(stratum.name)}**, from {number * STRATUM_ROWS} m: {found}."
    yield words.lines(
        *(
            f"**{words.capital(pick.name)}.** {item_words.describe_item(content, key)}"
            for key, pick in content.picks.items()
        )
    )
    yield words.lines(
        "The weather turns with hand work, and changes nothing else.",
        *(f"**{words.capital(kind.name)}.** {kind.blurb}" for kind in content.weather.values()),
    )


def materials(context: HelpContext) -> Iterator[str]:
    for key, material in context.content.materials.items():
        if purpose := item_words.describe_item(context.content, key):
            how = words.capital(item_words.how_to_get(context.content, key)[0])
            yield f"**{words.capital(material.name)}.** {how}. {purpose}"
        else:
            yield f"**{words.capital(material.name)}.** Only ever wall, which comes ready laid."


def crafts(context: HelpContext) -> Iterator[str]:
    content = context.content
    yield (
        f"`/craft` pays at once, and the workshop finishes while you are away. It takes "
        f"{content.rules.workshop.orders} kinds of order side by side. Times are before any bonus."
    )
    for recipe in content.recipes.values():
        batch = f"{recipe.name} ×{recipe.amount}" if recipe.amount > 1 else recipe.name
        cost, duration = words.goods(content, recipe.cost), context.span(recipe.seconds)
        yield words.sentences(
            f"**{words.capital(batch)}:** {cost}, in {duration}.", context.needs_text(recipe.needs)
        )


def buildings(context: HelpContext) -> Iterator[str]:
    content = context.content
    yield (
        "`/build` puts one up at once. Villagers crew the machines, and refill their tanks from "
        "your stores each dawn. What wears out, only you can repair. Figures are for the first of "
        "each, before any bonus; a further one can cost more."
    )
    for key, building in content.buildings.items():
        description = item_words.describe_building(content, key, context.pace)
        yield words.lines(
            words.sentences(
                f"**{words.capital(building.name)}:** {words.goods(content, building.cost)}.",
                context.needs_text(building.needs),
            ),
            words.sentences(building.blurb, description),
        )


def village(context: HelpContext) -> Iterator[str]:
    content, rules = context.content, context.content.rules.village
    yield (
        f"It starts with {rules.starter_souls} souls, who eat after the digger. Each dawn it grows "
        f"if it has {context.span(rules.plenty_days * DAY)} of food and water in store, room, warm "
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


def tales(context: HelpContext) -> Iterator[str]:
    content, rules = context.content, context.content.rules
    yield (
        f"Every {context.span(rules.tales.every_days * DAY)} a villager brings a **tale** to "
        "`/village`, and waits until the next is due. Left alone, it lapses at no cost. No scene "
        "comes twice in a line, and those that you have never answered come first."
    )
    yield (
        "Each answer shows its price, and whether something will come of it. That happens at a "
        "later dawn, with you or without you, and the forecast counts it once you have answered. "
        "Some answers lead to another scene."
    )
    yield (
        "Prices and rewards in tales and in Black Hollow grow with the day, "
        "and turn to better goods. An offer keeps its figures for as long as it stands."
    )
    cast = (f"{villager.name}, {villager.role}" for villager in content.cast.values())
    yield f"**You may meet:** {words.dotted(*cast)}"
