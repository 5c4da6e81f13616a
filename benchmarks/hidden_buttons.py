"""The ways to the buttons that no crawl from a slash command meets.

They stand on a DM, behind a menu's later entry, or on a page that depends on the
server, which all of a crawl's scouts share.
"""

from collections.abc import Sequence

from benchmarks import saves
from benchmarks.moves import Command, Move, Press, Recall
from benchmarks.population import Population
from benchmarks.saves import Age
from bot.routes.community import FinishSetUp, RunOn, ServerPage
from bot.routes.player import Notices
from bot.routes.work import Brace, ReleaseGoal
from bot.turns.notice_kinds import NoticeKind
from db import notices
from db.notices import Delivery, Notice
from loopback import Channel, User
from loopback.guild import Role

NOTICES = 12

_USUAL = [*dict.fromkeys(saves.MIX)]
_PRIZE = Command("server", {"role": Role})
_NOTICES = Press(Notices.__name__)

WAYS: list[tuple[Sequence[Age], list[Move]]] = [
    (_USUAL, [Command("status"), Recall(Brace(by_command=True))]),
    (_USUAL, [Command("status"), Recall(ReleaseGoal())]),
    (_USUAL, [Command("status"), Recall(RunOn())]),
    (_USUAL, [Command("journal"), _NOTICES]),
    (_USUAL, [Command("server"), Recall(FinishSetUp()), Recall(ServerPage())]),
    (_USUAL, [Command("server", {"chronicle": Channel}), Press("StopChronicle")]),
    (_USUAL, [Command("server", {"named": False}), Press("NameTheHold")]),
    (_USUAL, [_PRIZE, Press("GivePrize")]),
    (_USUAL, [_PRIZE, Press("NoPrize")]),
    ([Age.VETERAN], [Command("codex", {"chapter": "endings"}), Press("Reread")]),
]


def prepare(world: Population, way: Sequence[Move], players: Sequence[User]) -> None:
    """Add what a way needs beyond a save. The players share one server."""
    if _PRIZE in way:
        (guild,) = players[0].guilds
        world.discord.role(guild, "Champion")
    if _NOTICES in way:
        with world.writing() as connection:
            for player in players:
                for day in range(NOTICES):
                    about = NoticeKind.DIGEST.key, 0, "", 1, "Sigrun", day, None
                    for statement in notices.add(Notice(player.id, *about, Delivery.SENT)):
                        connection.execute(*statement)
