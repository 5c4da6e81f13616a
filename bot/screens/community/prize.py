"""The section of `/server` where an admin picks a Discord role for each season's winner."""

from collections.abc import Sequence

from bot.routes.community import GivePrize, NoPrize
from bot.screens.community.server import Section
from bot.screens.kit import words
from bot.screens.kit.screen import Button
from db.prizes import Prize, RoleProblem, RoleReport

ROLE_NOT_ALLOWED = "⚠️ You can name only a role that you could give yourself. Nothing was changed."

_PROBLEM_TEXTS = {
    RoleProblem.NO_BOT: "It needs the bot in this server.",
    RoleProblem.DELETED: "That role has been deleted. Name another.",
    RoleProblem.AUTOMATIC: "Discord gives that role by itself. Name one of your own.",
    RoleProblem.NO_PERMISSION: "The bot lacks Manage Roles. [This link]({link}) grants it.",
    RoleProblem.TOO_HIGH: "In Server Settings, Roles, drag the bot's role above that one.",
}
_RETRYING = "The bot has not been able to move it yet. It is tried again each day."
_ABOUT = (
    "`/server role:` names a role that each season's winner holds until the next is won. It may "
    "carry only everyday permissions, such as reading, writing and speaking, and no channel may "
    "allow it more than everyone. Only this needs Manage Roles. The winner gets the laurel with "
    "or without it."
)
_MAX_PERMISSIONS_NAMED = 4
# Discord's names for the permissions that discord.py names differently.
_PERMISSION_LABELS = {"read_messages": "View Channel", "manage_guild": "Manage Server"}


def refusal_text(role: RoleReport) -> str:
    return f"⚠️ {_why_not_given(role, '')} Nothing was changed."


def section(
    prize: Prize, role: RoleReport | None, former_roles: Sequence[RoleReport], invite_url: str
) -> Section:
    """Describe the prize role and anything that stops the bot from assigning it.

    `role` is None if no prize is set. `former_roles` are old prize roles that an earlier winner
    still has. `invite_url` is the bot's invitation with the Manage Roles permission added.
    """
    if role is None:
        state = "None."
    elif role.give_problem:
        state = f"⚠️ {_why_not_given(role, invite_url)}"
    elif prize.wanted:  # There is a winner who should have it.
        state = f"⚠️ {_RETRYING}" if prize.is_owed else "Last season's winner has it."
    else:
        state = "It waits for a winner who is neither private nor hidden."
    role_name = f"{words.escape(role.name)}." if role and role.name else ""
    # Only the first is shown, so that the overview's embed field cannot overflow.
    not_removed = [_why_not_removed(old, invite_url) for old in former_roles if old.name][:1]
    has_problem = prize.is_owed or not_removed or (role and role.give_problem)
    buttons = [
        *([Button("Check again", GivePrize())] if has_problem else []),
        *([Button("Give no role", NoPrize())] if role else []),
    ]
    summary = words.lines(words.sentences(role_name, state), *not_removed)
    return Section("Winner's role", summary, _ABOUT, [buttons])


def _why_not_given(role: RoleReport, invite_url: str) -> str:
    if role.give_problem is not RoleProblem.POWERFUL:
        return _PROBLEM_TEXTS[role.give_problem or RoleProblem.NO_BOT].format(link=invite_url)
    names = [
        _PERMISSION_LABELS.get(key, key.replace("_", " ").title())
        for key in role.unsafe_permissions
    ]
    permissions = words.first_few(names, _MAX_PERMISSIONS_NAMED) or "a special permission"
    where = f" in <#{role.channel_id}>" if role.channel_id else ""
    return f"That role has {permissions}{where}, which no prize may."


def _why_not_removed(role: RoleReport, invite_url: str) -> str:
    problem = role.removal_problem
    why = _PROBLEM_TEXTS[problem].format(link=invite_url) if problem else _RETRYING
    return f"⚠️ An earlier winner still has the role {words.escape(role.name)}. {why}"
