"""The guide's pages on callings, feats and perks."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import effect_words, feat_words, words
from game.units import DAY


def paragraphs(of: Subject) -> Iterator[str]:
    content = of.content
    skills, feats = content.rules.skills, content.rules.feats
    yield (
        f"Skills grow by use, to level {skills.foreign_nodes}. A calling's own grows "
        f"{skills.home_factor}× as fast, to level {len(skills.node_xp)}. An heir keeps "
        f"{words.percent(skills.inherit_factor)} of each, and may change calling first."
    )
    yield (
        f"**Each calling has a feat** (`/calling`). The first comes on day {feats.first_day}, and "
        f"another every {of.span(feats.every_days * DAY)}. You can hold "
        f"{feats.most_held}, so there is time to pick your day. A lot is a measure that grows "
        "with the day: `/calling` has today's figures."
    )
    for feat in content.feats.values():
        calling = content.callings[feat.calling]
        skill = content.skills[calling.skill]
        terms = ", then ".join(
            effect_words.deal(content, d, of.pace) for d in [feat.deal, *feat.then]
        )
        yield words.lines(
            f"**{calling.name}.** {calling.blurb} "
            f"Builds the {words.name(content, calling.landmark)}.",
            f"**{feat.name}:** {terms}. *{feat.counsel}*",
        )
        yield words.lines(
            f"{skill.name}: {effect_words.lasting(content, skill.per_node)} a level. {skill.blurb}",
            *(
                f"Level {perk.node}, *{perk.name}*: {feat_words.perk(content, perk, of.pace)}"
                for perk in content.perks.values()
                if perk.skill == calling.skill
            ),
        )
