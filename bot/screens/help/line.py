"""The guide's pages on deaths, heirs and legacies."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import effect_words, line_words, words


def paragraphs(of: Subject) -> Iterator[str]:
    content = of.content
    rules, maw = content.rules, content.rules.maw
    yield (
        "A digger falls to the Maw, to hunger or to thirst, and the clock waits. `/carryon` makes "
        "one villager the heir. Three stand ready, each with a gift and a flaw, and your deeds add "
        "to those that can come. With nobody left to send, the line ends."
    )
    yield (
        f"**Handing on.** After {rules.handing_on.least_days} days of service, `/carryon` offers "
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
    retreats = ", the next time for ".join(of.span(s) for s in maw.retreat_seconds)
    yield (
        f"**The Maw then draws off** for {retreats}, and comes back as hungry as ever. "
        f"**A {words.ordinal(len(maw.retreat_seconds) + 1)} breach ends the line.**"
    )
    yield words.lines(
        "**Legacies**, at their full strength:",
        *(
            f"- **{legacy.name}**, of {words.name(content, skill)}: "
            f"{effect_words.lasting(content, legacy.effects)}."
            for skill, legacy in content.legacies.items()
        ),
    )
    for heading, is_flaw in (("**An heir's gift**", False), ("**An heir's flaw**", True)):
        traits = (key for key, trait in content.traits.items() if trait.is_flaw is is_flaw)
        yield words.lines(heading, *(f"- {line_words.trait(content, key)}" for key in traits))
