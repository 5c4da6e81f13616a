"""The paragraphs of the /help topics on what the members of a Discord server do together."""

from collections.abc import Iterator

from bot.screens.help.context import HelpContext
from bot.screens.hold import report
from bot.screens.kit import words


def bell(context: HelpContext) -> Iterator[str]:
    rules = context.content.bell
    warning_time, cooldown, delay = map(
        context.span, (rules.lead_seconds, rules.cooldown_seconds, rules.delay_seconds)
    )
    yield (
        f"`/settings bell:true` lets your village ring a **bell** when the end is {warning_time} "
        "off. It rings in the chronicle's channel of the server where you last played, pings "
        f"nobody, and then rests for {cooldown}."
    )
    yield (
        f"Up to {rules.max_answers} other members can **answer**, each for one shift. An answer "
        f"holds your clock for {delay}, at once: nothing is eaten, dug or regained, and you can "
        "still act. It buys time to come back, and no days. Answering earns looks."
    )
    yield "If your replies are private, or the server hides you, its post leaves out your name."


def hold(context: HelpContext) -> Iterator[str]:
    content = context.content
    siege, watches = content.hold.siege, content.hold.watches
    length, forewarning, regain = map(
        context.span, (siege.wave_seconds, siege.known_seconds, watches.regain_seconds)
    )
    yield (
        "Each server has a **Hold**, which the Maw's brood besieges. The first `/hold` starts it. "
        f"After a muster of {length} come {len(siege.shares)} waves, each as long, and each at one "
        f"of three gates. You see a wave {forewarning} ahead. If any gate falls, the siege is lost."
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


def seasons(context: HelpContext) -> Iterator[str]:
    rules, full_share = context.content.rules.seasons, context.content.hold.watches.full_share
    yield (
        f"**A season** is a calendar month, by UTC. `/top` adds up your best {rules.omens} scores "
        "of the month, one for each omen, from any of your runs. Your watches at the `/hold` add "
        f"up to {words.percent(rules.hold_adds)}, in full after {full_share}. "
        "A tie goes to the better single omen, and then to whoever got there first."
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
