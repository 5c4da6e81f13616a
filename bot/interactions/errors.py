"""Turns any exception from a command or a button into a private reply to the user."""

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
    reply.leave_news_unread()
    try:
        if screen := _screen_for(error, reply):
            await show(interaction, screen)
    except Exception as second_error:
        await show(interaction, _log_and_apologise(second_error, reply))
    finally:
        reply.close()


def _screen_for(error: BaseException, reply: Reply) -> Screen | None:
    """Return the message for an error, or None if no reply is due."""
    match error:
        case app_commands.CommandInvokeError(original=cause):
            return _screen_for(cause, reply)
        case Refused():  # A game rule forbids the action, and the run is at hand to explain why.
            return replace(refused(error.refusal, error.turn), private=True, aside=True)
        case Refusal():
            return replace(refused(error), private=True, aside=True)
        case app_commands.TransformerError(__cause__=Refusal() as refusal):
            return _screen_for(refusal, reply)
        case app_commands.TransformerError():
            return trouble.bad_option(error.value)
        case app_commands.CheckFailure():
            return trouble.not_allowed()
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return trouble.outdated_command()
        case NotApplied():  # The request is a duplicate, or it is too late to reply.
            return None
        case NewerSave():
            log.error("A command was turned away: %s", error)
            return trouble.newer_save()
        case NotSaved():
            reference = secrets.token_hex(4)
            log.error("Reference %s: nothing was saved: %s", reference, error)
            return trouble.not_saved(reference)
    return _log_and_apologise(error, reply)


def _log_and_apologise(error: BaseException, reply: Reply) -> Screen:
    reference = secrets.token_hex(4)
    log.error("Reference %s: a command failed", reference, exc_info=error)
    return trouble.apology(reference, saved=reply.action_was_saved)
