"""A turn for whoever sent an interaction, tied to the fate of its reply."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from bot.interactions import blocking, place
from bot.interactions.parts import parts_of
from bot.interactions.reply import Interaction, Reply
from bot.screens.kit import words
from bot.screens.problems import trouble
from bot.turns.turn import Actor, Turn
from db.writer import Statement
from game.core import Game

Result = TypeVar("Result")

ACCEPTED = "accepted_seconds"
"""The key of `interaction.extras` that a handler sets if it can ask before a costly move."""


async def take(
    interaction: Interaction,
    action: Callable[[Game], Result],
    *,
    tell: bool = True,
    is_setting: bool = False,
    sends: Callable[[Result], Iterable[Statement]] = lambda _: (),
) -> Turn[Result]:
    """The returns count as seen once the reply arrives. Pass `tell=False` if it shows none."""
    turns = parts_of(interaction).turns
    turn = await turns.take(
        _actor(interaction), action, tell=tell, is_setting=is_setting, sends=sends
    )
    Reply.to(interaction).saved = True
    return _carried(interaction, turn)


async def look(interaction: Interaction, *, tell: bool = True) -> Turn[None]:
    return _carried(
        interaction, await parts_of(interaction).turns.look(_actor(interaction), tell=tell)
    )


def _actor(interaction: Interaction) -> Actor:
    user = interaction.user
    return Actor(
        user.id,
        name=user.global_name or user.name,
        guild_id=place.our_server(interaction) if blocking.scope(interaction) is None else None,
        member_name=user.display_name,
        request_id=interaction.id,
        can_be_answered=partial(Reply.to(interaction).can_be_answered, interaction),
        accepted_seconds=interaction.extras.get(ACCEPTED),
        lacks_bot=place.lacks_bot(interaction),
    )


def _carried(interaction: Interaction, turn: Turn[Result]) -> Turn[Result]:
    reply, turns = Reply.to(interaction), parts_of(interaction).turns
    reply.private = turn.game.profile.settings.private_replies
    if turn.news.first_run and trouble.EMBEDS_OFF not in reply.note:
        reply.note = words.lines(reply.note, trouble.EMBEDS_OFF)
    reply.on_close.append(lambda arrived: turns.settle(turn, arrived=arrived))
    return turn
