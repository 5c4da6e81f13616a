"""What the player has yet to be told: the bot's own news, and the returns of the time away."""

from dataclasses import replace

from bot.screens.kit import accounts, bell_words, headlines, matters, words
from bot.screens.kit.matters import Matter, Part, Rank
from bot.screens.kit.notice_words import WORDING
from bot.turns.alarms import KINDS
from bot.turns.turn import Turn
from game.core import Game
from game.durations import spell
from game.idle.warnings import Trouble, troubles, worded
from game.state.summary import Summary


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
    """The returns, for the top of any screen."""
    return words.lines(*matters.written(matters.chosen(since(turn))))


def since(turn: Turn[object]) -> list[Matter]:
    """What has happened since the player last looked. Only lesser headlines can be cut."""
    return _told(turn, warnings(turn.game, turn.summary))


def before_a_death(turn: Turn[object]) -> list[Matter]:
    """For a screen that tells of the death itself."""
    told = _told(turn, warnings(turn.game, turn.summary, of_death=False))
    return [matter for matter in told if matter.rank <= Rank.GRAVE]


def _told(turn: Turn[object], warned: list[Matter]) -> list[Matter]:
    game, summary = turn.game, turn.summary
    if not summary.elapsed_seconds:
        return warned if summary.warnings else []  # A peek has no summary, and so no warnings.
    told = [*headlines.of(game, summary, game.tally), *warned]
    if not is_absence(turn):
        meanwhile = accounts.of_a_moment(game.content, summary)
        return [*told, Matter(Rank.GRAVE, meanwhile, part=Part.RETURNS)]
    heading = f"**While you were away** ({summary.elapsed_display})"
    more = "more in the ledger" if any(each.rank > Rank.GRAVE for each in told) else ""
    return [
        Matter(Rank.GRAVE, words.dotted(heading, more), part=Part.ABSENCE),
        *told,
        Matter(Rank.GRAVE, accounts.of_absence(game.content, summary), part=Part.RETURNS),
    ]


def is_absence(turn: Turn[object]) -> bool:
    return turn.summary.is_absence(turn.game.save.clock.pace)


def warnings(game: Game, summary: Summary, *, of_death: bool = True) -> list[Matter]:
    """Several machines that have stopped share a line."""
    found = [each for each in troubles(game, summary) if of_death or each.trouble != Trouble.DEATH]
    stopped = [each for each in found if each.trouble in (Trouble.RAN_DRY, Trouble.WORE_OUT)]
    if len(stopped) == 1:
        stopped = []
    told = [
        worded(game, replace(each, name=words.plain(each.name)))
        for each in found
        if each not in stopped
    ]
    if stopped:
        told.append(f"The {words.series(each.name for each in stopped)} have stopped.")
    return [Matter(Rank.GRAVE, f"⚠️ {text}", part=Part.HEADLINE) for text in told]
