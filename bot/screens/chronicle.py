"""A server's daily post."""

from discord import Embed

from bot.chronicle import Chronicle
from bot.screens.screen import Screen


def chronicle_post(news: Chronicle) -> Screen:
    lines = [f"{deed.digger} fell on day {deed.day}." for deed in news.fallen]
    lines += [f"{deed.digger}: {deed.kind} {deed.detail}." for deed in news.milestones]
    lines += [f"{row.digger} leads in {board}." for board, row in news.records.items()]
    lines += [f"{row.rank}. {row.digger}, {row.value} days" for row in news.top]
    return Screen([Embed(title="The chronicle", description="\n".join(lines))])


def first_post() -> Screen:
    """Sent when a channel is chosen, to find out whether the bot may post there."""
    text = "It will be kept here: one post a day, when there is news. `/dig` starts a run."
    return Screen([Embed(title="The chronicle", description=text)])
