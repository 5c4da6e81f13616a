"""The topic of `/server` that names a role for a season's winner."""

from collections.abc import Sequence

from bot.routes.server import GivePrize, NoPrize
from bot.screens.community.server import Section
from bot.screens.kit import words
from bot.screens.kit.screen import Button
from db.prizes import Hindrance, Prize, RoleReport

NOT_YOURS = "⚠️ You can name only a role that you could give yourself. Nothing was changed."

_HINDRANCES = {
    Hindrance.NO_BOT: "It needs the bot in this server.",
    Hindrance.DELETED: "That role has been deleted. Name another.",
    Hindrance.AUTOMATIC: "Discord gives that role by itself. Name one of your own.",
    Hindrance.NO_PERMISSION: "The bot lacks Manage Roles. [This link]({link}) grants it.",
    Hindrance.TOO_HIGH: "In Server Settings, Roles, drag the bot's role above that one.",
}
_REFUSED = "The bot has not been able to move it yet. It is tried again each day."
_ABOUT = (
    "`/server role:` names a role that each season's winner holds until the next is won. It may "
    "carry only everyday permissions, such as reading, writing and speaking, and no channel may "
    "allow it more than everyone. Only this needs Manage Roles. The winner gets the laurel with "
    "or without it."
)
_POWERS_NAMED = 4
_DISCORDS_NAMES = {"read_messages": "View Channel", "manage_guild": "Manage Server"}


def refused(role: RoleReport) -> str:
    return f"⚠️ {_why_not_given(role, '')} Nothing was changed."


def section(
    prize: Prize, role: RoleReport | None, former: Sequence[RoleReport], link: str
) -> Section:
    """`former` are the roles that an earlier winner still holds.

    `link` is an invitation that also asks for Manage Roles.
    """
    if role is None:
        state = "None."
    elif role.hindrance:
        state = f"⚠️ {_why_not_given(role, link)}"
    elif prize.wanted:
        state = f"⚠️ {_REFUSED}" if prize.is_owed else "Last season's winner has it."
    else:
        state = "It waits for a winner who is neither private nor hidden."
    named = f"{words.plain(role.name)}." if role and role.name else ""
    # One at a time, so that the overview's field cannot overflow.
    stuck = [_not_taken_back(old, link) for old in former if old.name][:1]
    is_hindered = prize.is_owed or stuck or (role and role.hindrance)
    buttons = [
        *([Button("Check again", GivePrize())] if is_hindered else []),
        *([Button("Give no role", NoPrize())] if role else []),
    ]
    summary = words.lines(words.sentences(named, state), *stuck)
    return Section("Winner's role", summary, _ABOUT, [buttons])


def _why_not_given(role: RoleReport, link: str) -> str:
    if role.hindrance is not Hindrance.POWERFUL:
        return _HINDRANCES[role.hindrance or Hindrance.NO_BOT].format(link=link)
    names = [_DISCORDS_NAMES.get(key, key.replace("_", " ").title()) for key in role.powers]
    powers = words.some(names, _POWERS_NAMED) or "a special permission"
    where = f" in <#{role.channel_id}>" if role.channel_id else ""
    return f"That role has {powers}{where}, which no prize may."


def _not_taken_back(role: RoleReport, link: str) -> str:
    why = _HINDRANCES[role.obstacle].format(link=link) if role.obstacle else _REFUSED
    return f"⚠️ An earlier winner still has the role {words.plain(role.name)}. {why}"
