"""The guide. Every name and figure in it is read from the tables, so it is never out of date."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from bot.screens.help import bell, callings, changes, hold, line, omens, refuge, relics, seasons
from bot.screens.kit import effect_words, need_words, time_words, uses, words
from bot.screens.kit.sources import source
from bot.screens.player.data import PRIVACY
from game.content import Content
from game.content.line import Requirement, Slot
from game.grid import STRATUM_ROWS
from game.units import DAY, WHOLE


@dataclass(frozen=True, slots=True)
class Subject:
    """What the guide is written from."""

    content: Content
    pace: int
    commands: Mapping[str, str]
    """The description of each, by name."""

    def span(self, game_seconds: int) -> str:
        return time_words.real_span(game_seconds, self.pace)

    def needs(self, needs: list[Requirement]) -> str:
        tasks = words.series(need_words.requirement(self.content, need) for need in needs)
        return f"First, {tasks}." if tasks else ""


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    about: str
    paragraphs: Callable[[Subject], Iterator[str]]


def _start(of: Subject) -> Iterator[str]:
    shifts = of.content.rules.shifts
    yield (
        "**The Maw is coming for the village, and it cannot be killed.** Dig, raise walls and keep "
        "everyone fed. When your digger falls an heir carries on, but every line ends. Your scores "
        "are the days that it held, and the souls that it saved."
    )
    yield (
        f"**The world runs on while you are away.** A game day takes {of.span(DAY)}. The dig "
        "queue, the machines and the Maw all keep working. Your digger also saves up to "
        f"{shifts.most} shifts of hand work, one every {of.span(shifts.regain_seconds)}."
    )
    yield (
        "**`/dig` begins, and `/status` is home.** It tells what happened, how long you have, and "
        "one thing to do to last and one to grow. A couple of visits a day is enough, and `/pause` "
        "stops your clock for as long as you like."
    )
    yield (
        "**The rest comes a piece at a time,** and the panel says when: omens, tales, your "
        "calling's feat, relics, handing on, and at last the refuge. Each has a topic below."
    )


def _commands(of: Subject) -> Iterator[str]:
    yield words.lines(*(f"`/{name}` {about}" for name, about in sorted(of.commands.items())))


def _digging(of: Subject) -> Iterator[str]:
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


def _materials(of: Subject) -> Iterator[str]:
    for key, material in of.content.materials.items():
        if purpose := uses.purpose(of.content, key):
            how = words.capital(source(of.content, key)[0])
            yield f"**{words.capital(material.name)}.** {how}. {purpose}"
        else:
            yield f"**{words.capital(material.name)}.** Only ever wall, which comes ready laid."


def _crafts(of: Subject) -> Iterator[str]:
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


def _buildings(of: Subject) -> Iterator[str]:
    yield (
        "`/build` puts one up at once. Villagers crew the machines, and refill their tanks from "
        "your stores each dawn. What wears out, only you can repair. Figures are for the first of "
        "each, before any bonus; a further one can cost more."
    )
    for building in of.content.buildings.values():
        workings = uses.workings(of.content, building, of.pace)
        yield words.lines(
            words.sentences(
                f"**{words.capital(building.name)}:** {words.goods(of.content, building.cost)}.",
                of.needs(building.needs),
            ),
            words.sentences(building.blurb, workings),
        )


def _maw(of: Subject) -> Iterator[str]:
    content, rules = of.content, of.content.rules
    yield (
        "It crosses the open ground, chews the wall from the outside in, and then the gate "
        f"({rules.walls.gate_hp:,} HP). Through the gate, it takes the digger. Its bite grows "
        "every dawn, in the end faster than any village can build."
    )
    yield (
        f"It learns what it chews, and eats that up to {words.percent(rules.maw.most_familiar)} "
        "faster, so **mixed walls last longer**. The light of hand work draws a surge, one extra "
        "bite, which is announced ahead and never harms the gate."
    )
    blocks = sorted((m.wall_hp, m.name) for m in content.materials.values() if m.wall_hp)
    yield "**HP of a block, before any bonus:** " + words.dotted(
        *(f"{name} {hp:,}" for hp, name in blocks)
    )
    yield (
        "`/wall` raises it. A larger village can man a longer wall. On a full one, harder blocks "
        "push out much weaker ones, which are lost. Under **standing orders**, one of the elder's "
        "rewards, villagers raise wall from your stores each dawn, and the forecast counts on it."
    )
    yield (
        "**The threat** is how soon it would break in at today's bite: uneasy under "
        f"{of.span(rules.maw.uneasy_seconds)}, danger under {of.span(rules.maw.danger_seconds)}, "
        f"critical under {of.span(rules.maw.critical_seconds)}. Danger stops the village growing. "
        "A wall that is chewed but in no such danger is besieged."
    )


def _village(of: Subject) -> Iterator[str]:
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


def _tales(of: Subject) -> Iterator[str]:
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


def _looks(of: Subject) -> Iterator[str]:
    yield (
        "Deeds earn looks for every run to come. Put them on in `/profile`, under Wardrobe. "
        "What is worn at dawn counts for the whole day."
    )
    for slot in Slot:
        lines = [
            words.dotted(
                f"**{words.capital(look.name)}:** {need_words.requirement(of.content, look.deed)}",
                effect_words.lasting(of.content, look.effects),
            )
            for look in of.content.looks.values()
            if look.slot is slot and look.deed
        ]
        if lines:
            yield words.lines(f"__{words.capital(slot)}__", *lines)


def _challenges(of: Subject) -> Iterator[str]:
    yield "`/newrun` takes any of them together, and ends the present line. `/top` ranks each."
    for challenge in of.content.challenges.values():
        effects = effect_words.lasting(of.content, challenge.effects)
        yield words.sentences(
            f"**{challenge.name}.** {challenge.blurb}", f"({effects})" if effects else ""
        )
    yield (
        "**A Harrow** is a code for a terrain and its challenges. Yours is in `/profile`. A friend "
        "who gives it to `/newrun` races the same world."
    )


def _gambles(of: Subject) -> Iterator[str]:
    content, hollow, ritual = of.content, of.content.rules.hollow, of.content.rules.ritual
    yield words.sentences(
        f"**Black Hollow** (`/hollow`) is {hollow.chambers} chambers of loot and risk. Each costs "
        f"the village {of.span(hollow.chamber_seconds)} without you, whether you bank or bust. "
        "A bust drops all the loot, and a long trip can end at your own grave.",
        of.needs(hollow.needs),
    )
    yield words.lines(
        *(
            f"{door.name}: {door.loot / WHOLE:g}× loot, {words.percent(door.risk)} risk, and "
            f"{words.percent(door.risk_per_chamber)} more with each chamber."
            for door in content.doors.values()
        )
    )
    yield words.sentences(
        f"**The Astrolabe** (`/ritual`) sows the deep with exotics, for "
        f"{words.goods(content, ritual.cost)} and more each time. It kills "
        f"{words.percent(ritual.toll_share)} of the village at each of {ritual.toll_days} dawns, "
        "fewer with doses.",
        of.needs(ritual.needs),
    )


def _privacy(_: Subject) -> Iterator[str]:
    yield PRIVACY
    yield "`/settings` chooses your DMs, and who sees your replies and your name."


TOPICS = {
    "start": Topic("How to play", "The goal, the clock and the panel", _start),
    "commands": Topic("Commands", "All of them", _commands),
    "digging": Topic("Digging", "Strata, picks and weather", _digging),
    "materials": Topic("Materials", "Where each is found, and what it is for", _materials),
    "crafts": Topic("Crafts", "Every recipe, and what opens it", _crafts),
    "buildings": Topic("Buildings", "Every building and machine", _buildings),
    "maw": Topic("The Maw and walls", "What it does, and what holds it", _maw),
    "omens": Topic(
        "Omens",
        "The Maw's moods, and their trials",
        lambda of: omens.paragraphs(of.content, of.pace),
    ),
    "relics": Topic(
        "Relics",
        "The sealed rooms, and what each relic does",
        lambda of: relics.paragraphs(of.content, of.pace),
    ),
    "village": Topic("The village", "Growth, and the elder's goals", _village),
    "tales": Topic("Tales and the scout", "Who comes to you, and with what", _tales),
    "callings": Topic(
        "Callings and skills",
        "Feats, levels, perks and landmarks",
        lambda of: callings.paragraphs(of.content, of.pace),
    ),
    "line": Topic(
        "Death and heirs",
        "Handing on, legacies, traits and breaches",
        lambda of: line.paragraphs(of.content, of.pace),
    ),
    "refuge": Topic(
        "The refuge", "How a line ends, and who is saved", lambda of: refuge.paragraphs(of.content)
    ),
    "bell": Topic(
        "The bell", "Buying each other time", lambda of: bell.paragraphs(of.content, of.pace)
    ),
    "looks": Topic("Looks", "What each deed earns", _looks),
    "challenges": Topic("Challenges", "Harder runs, and Harrow codes", _challenges),
    "gambles": Topic("Hollow and ritual", "Black Hollow and the Astrolabe", _gambles),
    "hold": Topic(
        "The Hold",
        "Sieges that a server meets together",
        lambda of: hold.paragraphs(of.content, of.pace),
    ),
    "seasons": Topic(
        "Seasons and races",
        "The boards, the winner and the chronicle",
        lambda of: seasons.paragraphs(of.content),
    ),
    "new": Topic(
        "What is new", "For a line begun before omens", lambda of: changes.paragraphs(of.content)
    ),
    "privacy": Topic("Privacy", "What is stored", _privacy),
}
