"""Runs a turn (one locked transaction on a player's run) for the user who sent an interaction.

A turn also collects the player's unread news, such as what happened while they were away. That
news is marked as read only once the reply has reached Discord.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from bot.interactions import origin
from bot.interactions.reply import Interaction, Reply, show
from bot.interactions.services import services_of
from bot.routes import Quoted
from bot.screens.home.panel import CHOICE_EXPIRED
from bot.screens.kit import words
from bot.screens.kit.screen import Screen
from bot.screens.problems import bot_errors
from bot.turns.costly_moves import MoveKind
from bot.turns.turn import Actor, Turn
from db.writer import Statement
from game.core import Game

Result = TypeVar("Result")

# In `interaction.extras`: how much sooner the pressed button said that the character would die.
ACCEPTED_SECONDS_KEY = "accepted_seconds"


class _StaleButton(Exception):
    """The price or terms have changed since the button was drawn."""


async def look(interaction: Interaction, *, show_news: bool = True) -> Turn[None]:
    """Bring the player's run up to date and return it, starting one if they have none."""
    turn = await services_of(interaction).turns.look(_actor(interaction), show_news=show_news)
    return _link_to_reply(interaction, turn)


async def act(
    interaction: Interaction,
    action: Callable[[Game], Result],
    *,
    show_news: bool = True,
    is_setting: bool = False,
    kind: MoveKind = MoveKind.PLAIN,
    extra_writes: Callable[[Result], Iterable[Statement]] = lambda _: (),
) -> Turn[Result]:
    """As `look`, and then apply `action` and commit, together with any `extra_writes`.

    Set `is_setting` if it changes only preferences, to skip recomputing the forecast of death.
    `kind` decides when a cost in time is asked about.
    """
    turn = await services_of(interaction).turns.take(
        _actor(interaction),
        action,
        show_news=show_news,
        is_setting=is_setting,
        kind=kind,
        extra_writes=extra_writes,
    )
    Reply.to(interaction).action_was_saved = True
    return _link_to_reply(interaction, turn)


async def act_unless_stale(
    interaction: Interaction,
    route: Quoted,
    action: Callable[[Game], Result],
    *,
    on_done: Callable[[Turn[Result]], Screen],
    on_stale: Callable[[Turn[object], str], Screen],
    kind: MoveKind = MoveKind.PLAIN,
) -> None:
    """Apply `action` and reply with `on_done`, unless the button's price or terms have changed.

    In that case change nothing and reply with `on_stale`, which is given a line that says so.
    """

    def checked_action(game: Game) -> Result:
        if route.is_stale(game):
            raise _StaleButton
        return action(game)

    try:
        screen = on_done(await act(interaction, checked_action, kind=kind))
    except _StaleButton:
        screen = on_stale(await look(interaction), CHOICE_EXPIRED)
    await show(interaction, screen)


def _actor(interaction: Interaction) -> Actor:
    """A banned user is given no `guild_id`, so that they are not listed as a member."""
    user, guild_id = interaction.user, origin.installed_guild_id(interaction)
    is_banned = services_of(interaction).servers.bans.scope_of(user.id, guild_id) is not None
    return Actor(
        user.id,
        name=user.global_name or user.name,
        guild_id=None if is_banned else guild_id,
        member_name=user.display_name,
        request_id=interaction.id,
        can_be_answered=partial(Reply.to(interaction).can_be_answered, interaction),
        accepted_seconds=interaction.extras.get(ACCEPTED_SECONDS_KEY),
        lacks_bot=origin.lacks_bot(interaction),
    )


def _link_to_reply(interaction: Interaction, turn: Turn[Result]) -> Turn[Result]:
    """Give the reply the player's privacy setting, and have it report whether it arrived.

    A new player's reply also gets a plain-text hint, in case their client hides embeds.
    """
    reply, turns = Reply.to(interaction), services_of(interaction).turns
    reply.player_wants_private = turn.game.profile.settings.private_replies
    if turn.news.first_run and bot_errors.EMBEDS_OFF not in reply.note:
        reply.note = words.lines(reply.note, bot_errors.EMBEDS_OFF)
    reply.on_close.append(lambda arrived: turns.record_delivery(turn, arrived=arrived))
    return turn
