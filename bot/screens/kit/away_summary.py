"""What a player has not yet been shown: the bot's own news, and a summary of their time away.

Souls are villagers. The ledger is the screen that shows the summary in full.
"""

from dataclasses import replace

from bot.screens.kit import bell_words, headlines, icons, line_budget, note_words, words
from bot.screens.kit.line_budget import PanelLine, Priority, Section
from bot.screens.kit.notice_words import WORDING
from bot.turns.notice_kinds import NOTICE_KINDS
from bot.turns.turn import Turn
from game.content import Content, table_index
from game.core import Game
from game.durations import duration_text
from game.idle.warnings import WarningKind, find_warnings, warning_text
from game.state.summary import Summary
from game.systems.stores.accounting import AwayTotals, away_totals_of
from game.units import FOOD, HOUR, SOULS, WATER, Goods


def news_text(turn: Turn[object]) -> str:
    """Return a line for each unread message from the bot itself, such as an outage."""
    news = turn.news
    missed = words.series(WORDING[NOTICE_KINDS[key]].missed for key in news.undelivered)
    return words.lines(
        _welcome_text(turn) if news.first_run else "",
        note_words.changes_text(turn.game, news),
        "👑 **You won a season.** The laurel is in your wardrobe." if news.won_a_season else "",
        "The host has restored your game from a backup." if news.restored else "",
        "The bot was out of reach, so your clock was held for "
        f"{duration_text(news.outage_seconds)}."
        if news.outage_seconds
        else "",
        f"The rules changed, so your clock was held for {duration_text(news.update_seconds)}."
        if news.update_seconds
        else "",
        f"⚠️ Part of your save was damaged and has been reset: "
        f"{words.escape(', '.join(news.broken)[:300])}. The host has the original."
        if news.broken
        else "",
        f"⚠️ A DM could not reach you with {missed}. "
        "Allow DMs in a server that has the bot, or read your notices in `/journal`."
        if news.undelivered
        else "",
        bell_words.news_line(turn),
    )


def _welcome_text(turn: Turn[object]) -> str:
    dms = (
        "*The bot is not here, so a DM may not reach you. Warnings are kept in `/journal`.*"
        if turn.lacks_bot
        else "*DMs are on: a warning before your digger falls, and word when they do.*"
    )
    return (
        "**The Maw is coming for the village, and it cannot be killed.** You are "
        f"{words.escape(turn.game.run.villager_name)}, the digger. Dig, raise walls and keep "
        "everyone fed for as many days as you can. The world runs on while you are away, and when "
        f"you fall, an heir carries on.\n{dms}"
    )


def summary_text(turn: Turn[object]) -> str:
    return words.lines(*line_budget.paragraphs(line_budget.select(summary_lines(turn))))


def summary_text_without_death(turn: Turn[object]) -> str:
    """Return the summary's essential lines, for a screen that announces the death by itself."""
    lines = summary_lines(turn, include_death=False)
    essential = [line for line in lines if line.priority <= Priority.ESSENTIAL]
    return words.lines(*line_budget.paragraphs(essential))


def summary_lines(turn: Turn[object], *, include_death: bool = True) -> list[PanelLine]:
    """Return the summary's lines. /status may drop those that are not `ESSENTIAL`, to fit."""
    game, summary = turn.game, turn.summary
    warnings = warning_lines(game, summary, include_death=include_death)
    if not summary.elapsed_seconds:
        # Another player's view of the run has an empty `Summary`, and must show no warnings.
        return warnings if summary.warnings else []
    lines = [*headlines.from_summary(game, summary, game.tally), *warnings]
    if is_absence(turn):
        heading = f"**While you were away** ({summary.elapsed_display})"
        if any(line.priority > Priority.ESSENTIAL for line in lines):
            heading += " · more in the ledger"
        lines.insert(0, PanelLine(Priority.ESSENTIAL, heading, section=Section.AWAY_HEADING))
        totals = totals_text(game.content, summary)
    else:
        totals = _meanwhile_line(game.content, summary)
    return [*lines, PanelLine(Priority.ESSENTIAL, totals, section=Section.AWAY_TOTALS)]


def is_absence(turn: Turn[object]) -> bool:
    return turn.summary.is_absence(turn.game.save.clock.pace)


def warning_lines(game: Game, summary: Summary, *, include_death: bool = True) -> list[PanelLine]:
    """Return a line for each thing that went wrong. Several stopped machines share one line."""
    found = find_warnings(game, summary)
    listed = [one for one in found if include_death or one.kind != WarningKind.DEATH]
    stopped = [one for one in listed if one.kind in (WarningKind.RAN_DRY, WarningKind.WORE_OUT)]
    grouped = stopped if len(stopped) > 1 else []
    single = [replace(one, name=words.escape(one.name)) for one in listed if one not in grouped]
    texts = [warning_text(game, one) for one in single]
    if grouped:
        texts.append(f"The {words.series(one.name for one in grouped)} have stopped.")
    return [PanelLine(Priority.ESSENTIAL, f"⚠️ {text}", section=Section.HEADLINE) for text in texts]


def totals_text(content: Content, summary: Summary) -> str:
    totals = away_totals_of(summary)
    tiles = words.count(summary.tiles_dug, "tile") if summary.tiles_dug else ""
    deeper = f", {summary.metres_sunk} m deeper" if summary.metres_sunk else ""
    dug, gained = _goods_text(content, totals.dug), _goods_text(content, totals.gained)
    digging = f"{dug} ({tiles}{deeper})" if dug and tiles else dug or f"{tiles}{deeper}"
    sheltered = words.count(totals.sheltered, "soul") if totals.sheltered else ""
    # Deaths are reported in a separate warning, which "Lost: nothing" would contradict.
    lost = _losses_text(content, totals) or ("" if summary.villagers_died else "nothing")
    return words.lines(
        f"**Dug:** {digging or 'nothing'}",
        f"**Made:** {_goods_text(content, totals.made) or 'nothing'}",
        f"**Gained:** {gained}" if gained else "",
        f"**Used:** {_goods_text(content, totals.used)}" if totals.used else "",
        f"**Lost:** {lost}" if lost else "",
        f"**Went down to the refuge:** {sheltered}" if sheltered else "",
    )


def _meanwhile_line(content: Content, summary: Summary) -> str:
    """Return one line for the short time between two commands, or "" if little happened.

    Wall HP, food and water change all the time, so alone they make no line in under a game hour.
    """
    totals = away_totals_of(summary)
    made = totals.made.keys() - {FOOD, WATER}
    came_or_went = totals.dug or made or totals.gained or totals.taken or totals.deserted
    was_damaged = summary.walls_destroyed or summary.gate_damage
    if not (came_or_went or totals.sheltered or was_damaged or summary.elapsed_seconds >= HOUR):
        return ""
    parts = (
        ("dug", _goods_text(content, totals.dug)),
        ("made", _goods_text(content, totals.made)),
        ("gained", _goods_text(content, totals.gained)),
        ("lost", _losses_text(content, totals)),
        ("sent down", words.goods(content, {SOULS: totals.sheltered})),
    )
    listed = "; ".join(f"{verb} {goods}" for verb, goods in parts if goods)
    return listed and f"Meanwhile: {listed}"


def _goods_text(content: Content, amounts: Goods) -> str:
    return icons.goods(content, words.by_worth(content, amounts))


def _losses_text(content: Content, totals: AwayTotals) -> str:
    """Describe each loss with its cause: `40 HP of wall (the Maw) · 12 water (no room)`."""
    causes = (
        (totals.eaten, "the Maw"),
        (totals.replaced, "replaced by better"),
        *((goods, table_index.origin_name(content, row)) for row, goods in totals.taken.items()),
        (totals.deserted, "cold hearths"),
        (totals.spilled, "no room"),
    )
    return words.dotted(
        *(
            words.sentences(words.goods(content, goods), f"({cause})" if cause else "")
            for goods, cause in causes
            if goods
        )
    )
