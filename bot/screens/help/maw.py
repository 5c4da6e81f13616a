"""The paragraphs of the /help topics on the Maw (the monster), omens, relics and gambles."""

from collections.abc import Iterator

from bot.screens.help.context import HelpContext
from bot.screens.kit import effect_words, omen_words, relic_words, unlock_words, words
from game.content.omens import OmenAnswer
from game.state.siege import Reward
from game.systems.mine import rooms
from game.units import DAY, WHOLE, scaled


def maw_and_walls(context: HelpContext) -> Iterator[str]:
    content, rules = context.content, context.content.rules
    yield (
        "It crosses the open ground, chews the wall from the outside in, and then the gate "
        f"({rules.walls.gate_hp:,} HP). Through the gate, it takes the digger. Its bite grows "
        "every dawn, in the end faster than any village can build."
    )
    yield (
        f"It learns what it chews, and eats that up to {words.percent(rules.maw.max_familiarity)} "
        "faster, so **mixed walls last longer**. The light of hand work draws a surge, one extra "
        "bite, which is announced ahead and never harms the gate."
    )
    blocks = sorted((one.wall_hp, one.name) for one in content.materials.values() if one.wall_hp)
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
        f"{context.span(rules.maw.uneasy_seconds)}, danger under "
        f"{context.span(rules.maw.danger_seconds)}, critical under "
        f"{context.span(rules.maw.critical_seconds)}. Danger stops the village growing. "
        "A wall that is chewed but in no such danger is besieged."
    )


def omens(context: HelpContext) -> Iterator[str]:
    content = context.content
    rules = content.rules.omens
    interval, duration, forewarning = (
        context.span(days * DAY)
        for days in (rules.every_days, rules.days, content.rules.time.near_days)
    )
    yield (
        f"From day {rules.first_day} the Maw has a new mood every {interval}, for {duration}. "
        f"`/omen` shows each one at least {forewarning} ahead, and all that the forecast counts. "
        "Friends on one Harrow meet the same ones."
    )
    yield (
        "**Each has two answers, and you choose one.** The first sets the Maw's growth back by up "
        f"to {context.span(scaled(DAY, rules.time_reward))}. The second brings souls, whatever the "
        "housing, but is not offered once births have stopped. Work counts from your choice, and "
        "then fixes it. The reward comes as the omen ends, and grows with the share that you did."
    )
    yield (
        "**That share is your score for the season.** Each doubling of the work past the aim adds "
        f"{words.percent(rules.past_aim)} to the score, but nothing to the reward. Aims and prices "
        "rise as the line ages. A lot is an amount that rises in the same way."
    )
    for omen in content.omens.values():
        kind = "a chance" if omen.is_helpful else "a threat"
        heading = f"**{words.capital(omen.name)}**, {kind}. *{omen.blurb}*"
        answers = [
            f"- {_answer_text(context, reward, one)}" for reward, one in omen.answers.items()
        ]
        yield words.lines(heading, omen_words.describe(content, omen), *answers)


def _answer_text(context: HelpContext, reward: Reward, answer: OmenAnswer) -> str:
    """Describe an answer to an omen: a payment (`deal`), or an amount of work."""
    aim = " to ".join(f"{figure:,}" for figure in sorted(set(answer.aim)))
    if answer.deal is None:
        task = omen_words.describe_work(context.content, answer, aim)
    else:
        terms = effect_words.describe_deal(context.content, answer.deal, context.pace)
        repeats = f"Pay {aim} times, and more each time."
        rule = "The village is then spared the omen." if answer.lifts else repeats
        task = f"{words.capital(terms)}. {rule}"
    purpose = "For time" if reward is Reward.TIME else "For souls"
    return f"{purpose}: **{answer.name}.** {task}"


def relics(context: HelpContext) -> Iterator[str]:
    """Yield the topic on relics, which must give away nothing of the story."""
    content = context.content
    depths = words.series(str(rooms.depth(content, key)) for key in content.rooms)
    first_day = next(iter(content.rooms.values())).first_day
    yield (
        f"**There are sealed rooms** at {depths} m, which open in turn, from day {first_day}. Each "
        "holds a page of the Maw's story and three relics. The line keeps one, for good, and heirs "
        "keep it too. `/relics` shows what each would do to the forecast, and the choice waits for "
        "as long as you like."
    )
    yield (
        "**Some are far better together.** One makes what another spends, or hardens what another "
        "builds. A dawn that cannot pay a relic gets nothing from it. A lot is a measure that "
        "grows with the day, and wall that comes at dawn takes no room."
    )
    yield (
        "**Deeds add relics** to those that your rooms may hold, and a room favours those that you "
        "have not met. A line that seals its refuge leaves one relic in the next line's first "
        "room, to be kept in place of the three there."
    )
    for key, relic in content.relics.items():
        need = relic.unlocked_by
        yield words.lines(
            words.sentences(relic_words.heading(content, key), f"*{relic.blurb}*"),
            relic_words.describe(content, key, context.pace),
            f"To add it, {unlock_words.describe(content, need)}." if need else "",
        )


def gambles(context: HelpContext) -> Iterator[str]:
    content = context.content
    hollow, ritual = content.rules.hollow, content.rules.ritual
    yield words.sentences(
        f"**Black Hollow** (`/hollow`) is {hollow.chambers} chambers of loot and risk. Each costs "
        f"the village {context.span(hollow.chamber_seconds)} without you, whether you bank or "
        "bust. A bust drops all the loot, and a long trip can end at your own grave.",
        context.needs_text(hollow.needs),
    )
    yield words.lines(
        *(
            f"{door.name}: {door.loot / WHOLE:g}× loot, {words.percent(door.risk)} risk, and "
            f"{words.percent(door.risk_per_chamber)} more with each chamber."
            for door in content.doors.values()
        )
    )
    yield words.sentences(
        f"**The Astrolabe** (`/ritual`) puts rare ore in the deep strata and gives, for good: "
        f"{effect_words.describe(content, ritual.effects)}. It costs "
        f"{words.goods(content, ritual.cost)}, and more each time. It kills "
        f"{words.percent(ritual.toll_share)} of the village at each of {ritual.toll_days} dawns, "
        "fewer with doses.",
        context.needs_text(ritual.needs),
    )
