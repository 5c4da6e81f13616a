"""The one error path. Whatever a command or a button raises ends here, as a private answer."""

import logging
import secrets
from dataclasses import replace

from discord import app_commands

from bot.interactions.reply import Interaction, Reply, show
from bot.screens.kit.screen import Screen
from bot.screens.problems import trouble
from bot.screens.problems.refusals import refused
from bot.turns.turns import NotApplied, Refused
from db.writer import NotSaved
from game.refusals import Refusal
from game.state.upgrades import NewerSave

log = logging.getLogger(__name__)


async def report(interaction: Interaction, error: Exception) -> None:
    reply = Reply.to(interaction)
    reply.disown_news()
    try:
        if screen := _explain(error, reply):
            await show(interaction, screen)
    except Exception as second_error:
        await show(interaction, _apologise(second_error, reply))
    finally:
        reply.close()


def _explain(error: BaseException, reply: Reply) -> Screen | None:
    match error:
        case app_commands.CommandInvokeError(original=cause):
            return _explain(cause, reply)
        case Refused():
            return replace(refused(error.refusal, error.turn), private=True, aside=True)
        case Refusal():
            return replace(refused(error), private=True, aside=True)
        case app_commands.TransformerError(__cause__=Refusal() as refusal):
            return _explain(refusal, reply)
        case app_commands.TransformerError():
            return trouble.bad_option(error.value)
        case app_commands.CheckFailure():
            return trouble.not_allowed()
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return trouble.outdated_command()
        case NotApplied():
            return None
        case NewerSave():
            log.error("A command was turned away: %s", error)
            return trouble.newer_save()
        case NotSaved():
            reference = secrets.token_hex(4)
            log.error("Reference %s: nothing was saved: %s", reference, error)
            return trouble.not_saved(reference)
    return _apologise(error, reply)


def _apologise(error: BaseException, reply: Reply) -> Screen:
    reference = secrets.token_hex(4)
    log.error("Reference %s: a command failed", reference, exc_info=error)
    return trouble.apology(reference, saved=reply.saved)
