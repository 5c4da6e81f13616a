"""The guide's pages on the Hold."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.hold import report
from bot.screens.kit import words


def paragraphs(of: Subject) -> Iterator[str]:
    content = of.content
    siege, watches = content.hold.siege, content.hold.watches
    wave, notice, regain = (
        of.span(seconds)
        for seconds in (siege.wave_seconds, siege.known_seconds, watches.regain_seconds)
    )
    yield (
        "Each server has a **Hold**, which the Maw's brood besieges. The first `/hold` starts it. "
        f"After a muster of {wave} come {len(siege.shares)} waves, each as long, and each at one "
        f"of three gates. You see a wave {notice} ahead. If any gate falls, the siege is lost."
    )
    yield (
        f"**A watch** raises about {watches.hp:,} HP at a gate, in any wall material that your "
        "run has had in store, or sets up your calling's feat there. It costs your run nothing, "
        f"even if you are fallen or paused. You start with {watches.first}, gain one every "
        f"{regain} and hold up to {watches.most}, for all your servers together."
    )
    yield (
        "**Talk it over.** Each wave finds one kind of wall hard and one soft, and one feat foils "
        "it. The garrison turns the hardest outward, so no watch can do harm. Save yours for a "
        "wave that suits you, and leave the rest to those whom they suit."
    )
    yield (
        "**The tier** alone sets a siege's size. It rises with the wall left over from a win, and "
        "drops with what got through in a loss. After a siege with no watch, the Hold sleeps "
        "until there is one. Servers are ranked each month by the best tier held, among those "
        f"with about as many defenders. Watches earn you looks, and your first "
        f"{watches.full_share} in a month are your share of the season, win or lose."
    )
    yield words.lines(
        *(
            f"**{words.capital(content.omens[omen].name)}**: {report.tastes(content, omen)}"
            for omen in content.hold.tastes
        )
    )
