"""The messages for when the bot itself, and not a rule of the game, cannot do as asked."""

from bot.routes import Home
from bot.routes.navigation import NoDms
from bot.routes.player import Export, Forget
from bot.screens.kit.screen import Button, Screen, private_message

# Small print to send beside an embed, for readers who have turned embeds off and see only this.
EMBEDS_OFF = "-# Nothing below? Turn on **Show embeds** in Discord's User Settings."
_PANEL = Button("My panel", Home())  # Opens the /status screen.


def not_yours() -> Screen:
    return private_message("That is another digger's panel. `/status` opens yours.", _PANEL)


def out_of_range() -> Screen:
    return private_message("That button holds a number out of range, so nothing was done.", _PANEL)


def too_fast(burst: int, per_second: int) -> Screen:
    return private_message(
        f"Too fast, so nothing was done. The limit is {burst} commands at once, then "
        f"{per_second} a second. Typing faster earns nothing down here."
    )


def restarting() -> Screen:
    return private_message("The bot is restarting, so nothing was done. Try again in a minute.")


def busy() -> Screen:
    return private_message(
        "The bot has more than it can answer, so nothing was done. Try again shortly."
    )


def no_uploads() -> Screen:
    return private_message("Discord allows no files here for now. Try again in a DM with the bot.")


def newer_save() -> Screen:
    return private_message(
        "Your run was saved by a newer version of Mawbound than the one that is running, so "
        "nothing was done. It is untouched, and opens again once the host upgrades the bot."
    )


def not_saved(reference: str) -> Screen:
    return private_message(
        "The bot could not write to its disk, so nothing was saved. Your run is whole, as it was "
        f"before this command. Try again later. Reference for the host: `{reference}`."
    )


def internal_error(reference: str, *, saved: bool) -> Screen:
    outcome = "What you did was saved" if saved else "Your run is unchanged"
    return private_message(
        f"Sorry, something broke on our side. {outcome}. Reference for the host: `{reference}`.",
        _PANEL,
    )


def reply_refused(*, saved: bool, by_automod: bool) -> Screen:
    """Say that Discord rejected a reply, in plain text with no names, so that this one passes."""
    why = "this server's AutoMod blocked the reply" if by_automod else "Discord refused the reply"
    text = f"That was done, but {why}." if saved else f"Sorry, {why}."
    return Screen([], [[_PANEL]], private=True, as_new_message=True, content=text)


def not_allowed() -> Screen:
    return private_message(
        "That takes the Manage Server permission, in a server that has added Mawbound."
    )


def banned(*, everywhere: bool) -> Screen:
    text = (
        "The host of this bot has blocked you from playing, so nothing was done."
        if everywhere
        else "This server's admins have blocked you from playing here, so nothing was done. "
        "Your run goes on, and you can play it elsewhere or in a DM with the bot."
    )
    buttons = [
        Button("Download my data", Export()),
        Button("Erase my data", Forget(run="")),
        Button("No DMs", NoDms()),
    ]
    return private_message(text, *buttons)


def not_installed_note(invite: str, *, has_boards: bool) -> str:
    """Say what a server misses by not having the bot. With only its commands, it has boards."""
    lost = "chronicle or bell" if has_boards else "leaderboard, chronicle or Hold"
    return (
        f"-# The bot is not in this server: there is no {lost} here, and DMs may not reach you. "
        f"An admin can [add it](<{invite}>)."
    )


def outdated_command() -> Screen:
    return private_message(
        "That command has changed since Discord listed it. Reload Discord and try again."
    )


def bad_option(value: object) -> Screen:
    shown = str(value)[:50].replace("`", "'")
    return private_message(
        f"`{shown}` does not fit that option. Pick one of the values that Discord offers."
    )
