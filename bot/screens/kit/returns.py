"""What the player has yet to be told: the bot's own news, and the returns of the time away."""

from dataclasses import replace

from bot.screens.kit import accounts, bell_words, headlines, matters, words
from bot.screens.kit.matters import Matter, Part, Rank
from bot.screens.kit.notice_words import WORDING
from bot.turns.alarms import KINDS
from bot.turns.turn import Turn
from game.durations import spell
from game.idle.warnings import Trouble, troubles, worded

_STOPPED_NAMED = 3

_RANKS = {
    Trouble.DEATH: Rank.ALWAYS,
    Trouble.GATES: Rank.ALWAYS,
    Trouble.BLACK_ROT: Rank.PRESSING,  # It comes every day.
}


def news(turn: Turn[object]) -> str:
    told = turn.news
    missed = words.series(WORDING[KINDS[key]].missed for key in told.undelivered)
    return words.lines(
        _welcome(turn) if told.first_run else "",
        "🆕 **The game has grown,** and a third breach now ends a line. See `/help new`."
        if told.game_has_grown
        else "",
        "👑 **You won a season.** The laurel is in your wardrobe." if told.won_a_season else "",
        "The host has restored your game from a backup." if told.restored else "",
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
        f"⚠️ A DM could not reach you with {missed}. "
        "Allow DMs in a server that has the bot, or read your notices in `/journal`."
        if told.undelivered
        else "",
        bell_words.news(turn),
    )


def _welcome(turn: Turn[object]) -> str:
    dms = (
        "*The bot is not here, so a DM may not reach you. Warnings are kept in `/journal`.*"
        if turn.lacks_bot
        else "*DMs are on: a warning before your digger falls, and word when they do.*"
    )
    return (
        "**The Maw is coming for the village, and it cannot be killed.** You are "
        f"{words.plain(turn.game.run.villager_name)}, the digger. Dig, raise walls and keep "
        "everyone fed for as many days as you can. The world runs on while you are away, and when "
        f"you fall, an heir carries on.\n{dms}"
    )


def away(turn: Turn[object]) -> str:
    """The returns in short, for the top of any screen."""
    return words.lines(*matters.written(matters.chosen(since(turn))))


def since(turn: Turn[object]) -> list[Matter]:
    """What has happened since the player last looked."""
    game, summary = turn.game, turn.summary
    if not summary.elapsed_seconds:
        return warnings(turn)
    if game.run.is_dead and is_absence(turn):
        return [_absence(turn), *warnings(turn)]
    told = [*headlines.of(game, summary, game.tally), *warnings(turn)]
    if not is_absence(turn):
        haul = accounts.in_brief(game.content, summary, in_full=bool(summary.walls_destroyed))
        return [
            *told,
            Matter(Rank.ROUTINE, f"Meanwhile: {haul}" if haul else "", part=Part.RETURNS),
        ]
    heading = _heading(turn, more=len(told) > matters.MOST_HEADLINES)
    haul = accounts.in_brief(game.content, summary, in_full=True)
    return [
        Matter(Rank.ALWAYS, heading if told or haul else "", part=Part.ABSENCE),
        *told,
        Matter(Rank.NOTABLE, haul, part=Part.RETURNS),
    ]


def before_a_death(turn: Turn[object]) -> list[Matter]:
    """For the screen that tells of the death itself, and needs the room."""
    others = [matter for matter in warnings(turn) if matter.rank is not Rank.ALWAYS]
    return [_absence(turn), *others] if is_absence(turn) else others


def _absence(turn: Turn[object]) -> Matter:
    return Matter(Rank.ALWAYS, _heading(turn, more=True), part=Part.ABSENCE)


def _heading(turn: Turn[object], *, more: bool) -> str:
    heading = f"**While you were away** ({turn.summary.elapsed_display})"
    return words.dotted(heading, "more in the ledger" if more else "")


def is_absence(turn: Turn[object]) -> bool:
    return turn.summary.is_absence(turn.game.save.clock.pace)


def warnings(turn: Turn[object]) -> list[Matter]:
    """Several machines that have stopped share a line."""
    game = turn.game
    found = [*troubles(game, turn.summary)] if turn.summary.warnings else []
    stopped = [each for each in found if each.trouble in (Trouble.RAN_DRY, Trouble.WORE_OUT)]
    told = [
        (
            _RANKS.get(each.trouble, Rank.GRAVE),
            worded(game, replace(each, name=words.plain(each.name))),
        )
        for each in found
        if each not in stopped
    ]
    if len(stopped) == 1:
        told.append((Rank.PRESSING, worded(game, stopped[0])))
    elif stopped:
        names = words.some([each.name for each in stopped], _STOPPED_NAMED)
        told.append((Rank.PRESSING, f"The {names} have stopped."))
    return [Matter(rank, f"⚠️ {text}", part=Part.HEADLINE) for rank, text in told]
