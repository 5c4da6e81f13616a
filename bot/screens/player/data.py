"""The screens for exporting and erasing a player's data. Only that player sees them."""

from discord import ButtonStyle, Colour, Embed

from bot.routes.player import Export, Forget, Keep
from bot.screens.kit.screen import Attachment, Button, Row, Screen
from db.backups import KEPT_DAYS

PRIVACY = (
    "The bot stores your Discord id, your run, profile, settings, scores and notices, the "
    "bells that you rang or answered, the watches that you stood, and your "
    "display name and first and latest day of play in each server that has added it. It cannot "
    "read messages, and sends your data to nobody but Discord. `/data export` downloads it and "
    f"`/data forget` erases it. Backups expire after {KEPT_DAYS} days."
)
_WHAT_STAYS = (
    "**What stays**\n"
    "- A short digest of your id, with the time. It stops a backup from bringing you back, and "
    "stops erasing from giving fresh watches.\n"
    "- Your id, if you are hidden or blocked, or until a winner's role has been taken back.\n"
    f"- The host's backups. Backups expire after {KEPT_DAYS} days.\n"
    "- Messages that the bot has already finished posting.\n"
    "- On a very large bot, stray bytes such as your id, in unused parts of its file. The bot "
    "never reads them or backs them up."
)


def exported(document: bytes) -> Screen:
    text = "All that is stored about you, less the seed of your luck and tiles you have not seen."
    screen = _screen("Your data", f"{text}\n\n{PRIVACY}")
    screen.attachment, screen.as_new_message = Attachment("mawbound.json", document), True
    return screen


def nothing_stored() -> Screen:
    return _screen("Nothing is stored", f"You have no run here. `/dig` starts one.\n\n{PRIVACY}")


def no_run() -> Screen:
    """Say there is no run, but not that nothing is stored: a ban or a record of erasure may be."""
    return _screen("You have no run here", f"`/dig` starts one.\n\n{PRIVACY}")


def ask_to_erase(run_uuid: str, *, asked_before: bool = False) -> Screen:
    """Ask to confirm. Set `asked_before` if the player pressed an earlier run's erase button."""
    text = (
        "This erases your run, your profile and looks, your place on every board, your watches "
        "and your notices. **It cannot be undone.** To start afresh and keep your records, use "
        "`/newrun`."
    )
    if asked_before:
        text = f"That button was for an earlier run, so nothing was erased.\n\n{text}"
    buttons = [
        Button("Erase everything", Forget(run_uuid), ButtonStyle.danger),
        Button("Download it first", Export()),
        Button("Keep it", Keep()),
    ]
    return _screen("Erase all your data?", f"{text}\n\n{_WHAT_STAYS}", buttons)


def erased() -> Screen:
    text = "The village has forgotten you. Any game command or old button starts a new run."
    return _screen("Erased", f"{text}\n\n{_WHAT_STAYS}")


def not_erased() -> Screen:
    return _screen("Nothing was erased", "`/status` opens your panel.")


def _screen(title: str, text: str, *rows: Row) -> Screen:
    embed = Embed(title=title, description=text, colour=Colour.light_grey())
    return Screen([embed], rows, private=True)
