"""The paragraphs of the /help topics on a line (a digger and their heirs), and on later runs."""

from collections.abc import Iterator

from bot.screens.help.context import HelpContext
from bot.screens.kit import effect_words, feat_words, unlock_words, words
from game.content.progression import Slot
from game.systems.refuge import halls
from game.units import DAY


def callings(context: HelpContext) -> Iterator[str]:
    content, pace = context.content, context.pace
    skills, feats = content.rules.skills, content.rules.feats
    yield (
        f"Skills grow by use, to level {skills.foreign_nodes}. A calling's own grows "
        f"{skills.home_factor}× as fast, to level {len(skills.node_xp)}. An heir keeps "
        f"{words.percent(skills.inherit_factor)} of each, and may change calling first."
    )
    yield (
        f"**Each calling has a feat** (`/calling`). The first comes on day {feats.first_day}, and "
        f"another every {context.span(feats.every_days * DAY)}. You can hold "
        f"{feats.max_saved}, so there is time to pick your day. A lot is a measure that grows "
        "with the day: `/calling` has today's figures."
    )
    for feat in content.feats.values():
        calling = content.callings[feat.calling]
        skill = content.skills[calling.skill]
        deals = [feat.deal, *feat.then]
        terms = ", then ".join(effect_words.describe_deal(content, deal, pace) for deal in deals)
        per_level = effect_words.describe(content, skill.per_node)
        yield words.lines(
            f"**{calling.name}.** {calling.blurb} "
            f"Builds the {words.name(content, calling.landmark)}.",
            f"**{feat.name}:** {terms}. *{feat.advice}*",
        )
        yield words.lines(
            f"{skill.name}: {per_level} a level. {skill.blurb}",
            *(
                f"Level {perk.node}, *{perk.name}*: {feat_words.describe_perk(content, perk, pace)}"
                for perk in content.perks.values()
                if perk.skill == calling.skill
            ),
        )


def death_and_heirs(context: HelpContext) -> Iterator[str]:
    content = context.content
    rules, maw_rules = content.rules, content.rules.maw
    yield (
        "A digger falls to the Maw, to hunger or to thirst, and the clock waits. `/carryon` makes "
        "one villager the heir. With nobody left to send, the line ends."
    )
    yield (
        f"**Handing on.** After {rules.handing_on.min_days} days of service, `/carryon` offers "
        "to retire a living digger, who leaves a **legacy** of the work that they did most. It "
        f"grows until {rules.handing_on.full_days} days, and a line keeps the strongest "
        f"{rules.handing_on.legacies_kept}. One who falls leaves none."
    )
    yield (
        f"**Every death or retirement** buries {words.percent(rules.line.grave_share)} of your "
        "materials, those in tanks and orders too. A shift at the stone, in `/lineage`, brings "
        f"back {words.percent(rules.line.recovered_share)} of that. The heir keeps the mine, the "
        f"machines and {words.percent(rules.skills.inherit_factor)} of each skill. A change of "
        "calling loses the old landmark."
    )
    yield (
        "**A breach** also kills a third to two thirds of the village, stops its growth for "
        f"{words.count(rules.village.mourning_days, 'dawn')}, empties the dig queue and fills the "
        "top of the shaft with rubble."
    )
    retreats = ", the next time for ".join(map(context.span, maw_rules.retreat_seconds))
    yield (
        f"**The Maw then draws off** for {retreats}, and comes back as hungry as ever. "
        f"**A {words.ordinal(len(maw_rules.retreat_seconds) + 1)} breach ends the line.**"
    )
    yield words.lines(
        "**Legacies**, at their full strength:",
        *(
            f"- **{legacy.name}**, of {words.name(content, skill)}: "
            f"{effect_words.describe(content, legacy.effects)}."
            for skill, legacy in content.legacies.items()
        ),
    )


def refuge(context: HelpContext) -> Iterator[str]:
    rules = context.content.rules.refuge
    yield (
        "The bite grows for ever, so every line ends. **Whoever is in the refuge then is saved**, "
        "however it ends, a new run included. That is the second score, with a board of its own."
    )
    yield (
        f"**Room.** From {halls.first_depth(context.content)} m down, `/refuge` cuts halls for "
        f"{rules.hall_souls} souls each, up to {rules.halls_at_once} in an order. They take dawns, "
        "and plain blocks that the wall wants too. Each takes "
        f"{words.percent(rules.dearer)} more blocks than the last, and by the deepest stratum "
        f"blocks and time are down to {words.percent(rules.price_shares[-1])}."
    )
    yield (
        f"**Going down.** On your order, up to {words.percent(rules.daily_share)} of the village's "
        "peak go down at each dawn. They need no rations, do no work and never come back. **Once "
        "the first goes down, no child is born.** Begin early and there are few to save; begin "
        "late and there is no time. The panel's advice is safe, and late."
    )
    yield (
        f"**The door.** A breach kills {words.percent(rules.breach_toll)} of those below an open "
        "door. Sealing it saves all inside and ends the line. Seal it yourself, or leave an order "
        "to seal it as the gate falls."
    )
    yield (
        "**Afterwards.** A sealed line passes on one relic. One that has read every page has a "
        "last choice. `/codex` keeps all that your lines have found, and counts what is left."
    )


def looks(context: HelpContext) -> Iterator[str]:
    content = context.content
    yield (
        "Deeds earn looks for every run to come. Put them on in `/profile`, under Wardrobe. "
        "What is worn at dawn counts for the whole day."
    )
    for slot in Slot:
        lines = [
            words.dotted(
                f"**{words.capital(look.name)}:** "
                + unlock_words.describe(content, look.unlocked_by),
                effect_words.describe(content, look.effects),
            )
            for look in content.looks.values()
            if look.slot is slot and look.unlocked_by
        ]
        if lines:
            yield words.lines(f"__{words.capital(slot)}__", *lines)


def challenges(context: HelpContext) -> Iterator[str]:
    yield "`/newrun` takes any of them together, and ends the present line. `/top` ranks each."
    for challenge in context.content.challenges.values():
        effects = effect_words.describe(context.content, challenge.effects)
        yield words.sentences(
            f"**{challenge.name}.** {challenge.blurb}", f"({effects})" if effects else ""
        )
    yield (
        "**A Harrow** is a code for a terrain and its challenges. Yours is in `/profile`. A friend "
        "who gives it to `/newrun` races the same world."
    )
