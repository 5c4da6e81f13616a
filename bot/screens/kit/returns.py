"""What a stretch of time or an action brought, and what else the player has yet to be told."""

from bot.screens.kit import words
from bot.turns.turn import Turn
from db.notices import NoticeKind
from game.content import Content
from game.durations import spell
from game.state.events import Event, Happened
from game.state.summary import Summary
from game.units import FOOD, HOUR, HP, RATION, WATER, add_into

_AN_ABSENCE = HOUR // 4

# Each of these is told by another line: the finds, the goods, a warning or the screen itself.
_TOLD_ELSEWHERE = frozenset(
    {
        *(Happened.DISCOVERY, Happened.CRAFTED, Happened.HUNGER, Happened.RITUAL_TOLL),
        *(Happened.DIED, Happened.BUILT, Happened.CALLING_CHOSEN, Happened.GRAVE_RECOVERED),
        *(Happened.REQUEST_FULFILLED, Happened.REQUEST_DENIED, Happened.RITUAL),
        *(Happened.HOLLOW_BANKED, Happened.HOLLOW_BUST),
    }
)

_NOTICES = {
    NoticeKind.WARNING: "a warning",
    NoticeKind.DEATH: "word of a death",
    NoticeKind.QUEUE_EMPTY: "word of an empty queue",
    NoticeKind.SHIFTS_FULL: "word of full shifts",
    NoticeKind.DIGEST: "the daily digest",
}


def news(turn: Turn[object]) -> str:
    told = turn.news
    return words.lines(
        _welcome(turn) if told.first_run else "",
        f"The bot was out of reach, so your clock was held for {spell(told.outage_seconds)}."
        if told.outage_seconds
        else "",
        f"The rules changed, so your clock was held for {spell(told.update_seconds)}."
        if told.update_seconds
        else "",
        f"⚠️ Part of your save was damaged and has been reset: "
        f"{words.plain(', '.join(told.broken)[:300])}. The host has the original."
        if told.broken
        else "",
        f"⚠️ A DM could not reach you with {words.series(_NOTICES[k] for k in told.undelivered)}. "
        "Allow DMs from this server's members, or read your notices in `/journal`."
        if told.undelivered
        else "",
    )


def _welcome(turn: Turn[object]) -> str:
    return (
        "**The Maw is coming for the village, and it cannot be killed.** You are "
        f"{words.plain(turn.game.run.villager_name)}, the digger. Dig, raise walls and keep "
        "everyone fed for as many days as you can. The world runs on while you are away, and when "
        "you fall, an heir carries on.\n"
        "*DMs are on: a warning before your digger falls, and word when they do.*"
    )


def away(turn: Turn[object]) -> str:
    """The returns since the player last looked, and then the warnings."""
    content, summary = turn.game.content, turn.summary
    is_absence = summary.elapsed_seconds >= _AN_ABSENCE
    body = words.lines(
        words.capital(
            words.dotted(
                f"dug {words.count(summary.tiles_dug, 'tile')}" if summary.tiles_dug else "",
                gains(content, summary, supplies=is_absence),
            )
        ),
        finds(content, summary),
        f"Used {used}" if (used := words.goods(content, summary.resources_spent)) else "",
        _village(summary, rations=is_absence),
        _wall(summary) if is_absence or summary.walls_destroyed else "",
        happenings(content, summary),
    )
    heading = (
        f"**While you were away** ({summary.elapsed_display})" if is_absence else "**Meanwhile**"
    )
    name = turn.game.run.villager_name
    warnings = (f"⚠️ {text.replace(name, words.plain(name))}" for text in summary.warnings)
    return words.lines(body and heading, body, *warnings)


def gains(content: Content, summary: Summary, *, supplies: bool = True) -> str:
    """`+212 stone, +38 iron ore`, the most first. The elder's rewards have a line of their own."""
    gained = dict(summary.resources_gained)
    add_into(gained, summary.crafted)
    if supplies:
        gained |= {FOOD: summary.food_gained // RATION, WATER: summary.water_gained // RATION}
    for event in summary.events:
        if event.kind is Happened.GOAL_DONE:
            for good, amount in content.goals[event.subject].gives.items():
                gained[good] = max(0, gained.get(good, 0) - amount)
    return words.goods(content, dict(sorted(gained.items(), key=lambda item: -item[1])), "+")


def finds(content: Content, summary: Summary) -> str:
    """A lone find is worth its line of the chronicle."""
    found = [
        words.a(content.discoveries[key].name) + (f" (×{times})" if times > 1 else "")
        for key, times in summary.discoveries.items()
    ]
    if len(found) == 1:
        return f"✨ Found {found[0]}. *{content.discoveries[min(summary.discoveries)].blurb}*"
    return f"✨ Found {words.series(found)}." if found else ""


def happenings(content: Content, summary: Summary) -> str:
    """Of several of a kind, such as three nodes of one skill, only the last is told."""
    latest = {(e.kind, e.subject): e for e in summary.events if e.kind not in _TOLD_ELSEWHERE}
    if surge := latest.get((Happened.SURGE, "")):
        lost = sum(e.amount for e in summary.events if e.kind is Happened.SURGE)
        latest[Happened.SURGE, ""] = Event(Happened.SURGE, surge.at, surge.day, amount=lost)
        if not lost:
            del latest[Happened.SURGE, ""]
    goals = [event for event in latest.values() if event.kind is Happened.GOAL_DONE]
    story = " ".join(words.event(content, event) for event in latest.values() if event not in goals)
    return words.lines(story, *(_goal_met(content, event) for event in goals))


def _goal_met(content: Content, event: Event) -> str:
    prize = reward(content, event.subject)
    return f"⭐ {words.event(content, event)}{prize and f' Reward: {prize}.'}"


def reward(content: Content, goal: str) -> str:
    entry = content.goals[goal]
    return words.series(
        [words.goods(content, entry.gives), "standing orders" * entry.standing_orders]
    )


def _village(summary: Summary, *, rations: bool) -> str:
    def supplies(food: int, water: int) -> str:
        return words.series(
            f"{amount // RATION:,} {good}"
            for good, amount in ((FOOD, food), (WATER, water))
            if rations and amount >= RATION
        )

    eaten = supplies(summary.village_food, summary.village_water)
    spilled = supplies(summary.food_spilled, summary.water_spilled)
    joined, left = summary.villagers_joined, summary.villagers_left
    return words.dotted(
        eaten and f"The village used {eaten}",
        spilled and f"{spilled} overflowed the stores",
        f"{words.count(joined, 'soul')} joined" if joined else "",
        f"{words.count(left, 'soul')} moved away" if left else "",
    )


def _wall(summary: Summary) -> str:
    damage, blocks, raised = summary.maw_damage // HP, summary.walls_destroyed, summary.walls_raised
    eaten = (
        f"ate {words.count(blocks, 'block')} ({damage:,} HP)" if blocks else f"chewed {damage:,} HP"
    )
    return words.dotted(
        f"The Maw {eaten}" if damage else "",
        f"Villagers raised {words.count(raised, 'block')}" if raised else "",
    )
