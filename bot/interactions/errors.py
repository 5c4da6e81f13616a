"""Turns an exception from a command or a button into a private reply to the user."""

import logging
import secrets
from dataclasses import replace

from discord import app_commands

from bot.interactions.reply import Interaction, Reply, show
from bot.screens.kit.screen import Screen
from bot.screens.problems import bot_errors
from bot.screens.problems.refusals import refusal_screen
from bot.turns.turns import NotApplied, Refused
from db.writer import NotSaved
from game.refusals import Refusal
from game.state.upgrades import NewerSave

log = logging.getLogger(__name__)


async def report(interaction: Interaction, error: Exception) -> None:
    reply = Reply.to(interaction)
    reply.marks_news_read = False  # An error message shows no game news, so that stays unread.
    try:
        if screen := _screen_for(error, reply):
            await show(interaction, screen)
    except Exception as second_error:
        await show(interaction, _log_and_apologise(second_error, reply))
    finally:
        reply.close()


def _screen_for(error: BaseException, reply: Reply) -> Screen | None:
    match error:
        case app_commands.CommandInvokeError(original=cause):
            return _screen_for(cause, reply)
        case Refused():  # A game rule forbids the action, and `error.turn` has the player's run.
            return replace(
                refusal_screen(error.refusal, error.turn), private=True, as_new_message=True
            )
        case Refusal():  # The same, with no run to take details from.
            return replace(refusal_screen(error), private=True, as_new_message=True)
        case app_commands.TransformerError():
            return bot_errors.bad_option(error.value)
        case app_commands.CheckFailure():
            return bot_errors.not_allowed()
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return bot_errors.outdated_command()
        case NotApplied():  # The request is a duplicate, or it is too late to reply.
            return None
        case NewerSave():
            log.error("A command was turned away: %s", error)
            return bot_errors.newer_save()
        case NotSaved():
            reference = secrets.token_hex(4)
            log.error("Reference %s: nothing was saved: %s", reference, error)
            return bot_errors.not_saved(reference)
    return _log_and_apologise(error, reply)


def _log_and_apologise(error: BaseException, reply: Reply) -> Screen:
    reference = secrets.token_hex(4)
    log.error("Reference %s: a command failed", reference, exc_info=error)
    return bot_errors.internal_error(reference, saved=reply.action_was_saved)
