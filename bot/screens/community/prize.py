"""The topic of `/server` that names a role for a season's winner."""

from bot.routes.server import GivePrize, NoPrize
from bot.screens.community.server import Section
from bot.screens.kit import words
from bot.screens.kit.screen import Button
from db.prizes import Hindrance, Prize

NOT_YOURS = "⚠️ You can name only a role that you could give yourself. Nothing was changed."

_HINDRANCES = {
    Hindrance.NO_BOT: "It needs the bot in this server.",
    Hindrance.DELETED: "That role has been deleted. Name another.",
    Hindrance.AUTOMATIC: "Discord gives that role by itself. Name one of your own.",
    Hindrance.POWERFUL: "That role can moderate or manage the server, which no prize may.",
    Hindrance.NO_PERMISSION: "The bot lacks Manage Roles. [This link]({link}) grants it.",
    Hindrance.TOO_HIGH: "In Server Settings, Roles, drag the bot's role above that one.",
}


def refused(hindrance: Hindrance) -> str:
    return f"⚠️ {_HINDRANCES[hindrance]} Nothing was changed."


def section(prize: Prize, name: str, hindrance: Hindrance | None, link: str) -> Section:
    """`name` is the role's, and `link` is an invitation that also asks for Manage Roles."""
    if hindrance:
        state = f"⚠️ {_HINDRANCES[hindrance].format(link=link)}"
    elif not prize.is_settled:
        state = "⚠️ Discord has not yet let the bot move it. It is tried again each day."
    elif prize.role_id:
        state = "Last season's winner has it." if prize.held else "It waits for a winner."
    else:
        state = ""
    named = f"**{words.plain(name)}**." if name else "" if prize.role_id else "None."
    buttons = [
        *([Button("Check again", GivePrize())] if hindrance or not prize.is_settled else []),
        *([Button("Give no role", NoPrize())] if prize.role_id else []),
    ]
    about = (
        "`/server role:` names a role that each season's winner holds until the next is won. "
        "Only this needs Manage Roles. The winner gets the laurel with or without it."
    )
    return Section("Winner's role", words.sentences(named, state), about, [buttons])
