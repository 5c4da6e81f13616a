"""The guide's pages on seasons, races and the chronicle."""

from collections.abc import Iterator

from bot.screens.help.subject import Subject
from bot.screens.kit import words


def paragraphs(of: Subject) -> Iterator[str]:
    rules, full_share = of.content.rules.seasons, of.content.hold.watches.full_share
    yield (
        f"**A season** is a calendar month, by UTC. `/top` adds up your best {rules.trials} trials "
        "of the month, each omen once, from any of your runs. Your own watches at the `/hold` add "
        f"up to {words.percent(rules.hold_adds)}, in full after {full_share}. "
        "A tie goes to the better single trial, and then to whoever got there first."
    )
    yield (
        "**Each server's winner** gets the golden laurel to wear, a place among its **Winners**, "
        "and a role if its admin has named one. Only those who played in that server during the "
        "month, and are still there, can win."
    )
    yield (
        "**A race** compares all who have played one Harrow at the same game day, by depth and "
        "then by tiles, so nobody has to start together. Each server has a Harrow for the season, "
        "which your first new run there takes unless you pick another. `/top harrow:` shows any."
    )
    yield (
        "**The chronicle** is a server's daily post of news, if its admin has chosen a channel. "
        "It never names you while your replies are private: see `/settings`."
    )
