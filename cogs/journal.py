"""/journal, /codex and the Ledger button: the player's own records.

The journal has the current character's story, and the bot's DMs (notices). The ledger lists what
was gained and lost while the player was away. The codex lists the finds of all their runs (lines).
"""

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions import origin
from bot.interactions.cog import GameCog, Interaction, handles, show, visits
from bot.routes.navigation import Journal, Ledger
from bot.routes.player import CodexPage, Notices, Reread
from bot.screens.home.journal import journal_page, notices_page
from bot.screens.home.ledger import ledger
from bot.screens.player import codex as codex_screens
from db import bells, notices


class JournalCog(GameCog):
    @app_commands.command(description="Read this digger's story, and every notice.")
    async def journal(self, interaction: Interaction) -> None:
        await self.show_journal(interaction, Journal())

    @handles(Journal)
    @handles(Notices)
    async def show_journal(self, interaction: Interaction, route: Journal | Notices) -> None:
        turn, db = await visits.look(interaction), self.services.db
        own_notices = await notices.of_player(db, turn.user_id)
        if isinstance(route, Notices):
            await show(interaction, notices_page(turn, own_notices, route.page))
            return
        guild_id = origin.installed_guild_id(interaction)
        # A bell is a call for help before a death. `turn.bell` is the player's latest, if any.
        calls_for_help = await bells.of_player(db, turn.user_id, guild_id) if turn.bell else []
        await show(interaction, journal_page(turn, own_notices, route.page, calls_for_help))

    @handles(Ledger)
    async def show_ledger(self, interaction: Interaction, _: Ledger) -> None:
        await show(interaction, ledger(await visits.look(interaction)))


class CodexCog(GameCog):
    @app_commands.command(description="What your lines have found, and how much is left.")
    @app_commands.describe(chapter="Leave it out for the contents.")
    @app_commands.choices(
        chapter=[Choice(name=key.title(), value=key) for key in codex_screens.CHAPTERS]
    )
    async def codex(self, interaction: Interaction, chapter: str = "") -> None:
        await self.show_chapter(interaction, CodexPage(chapter))

    @handles(CodexPage)
    async def show_chapter(self, interaction: Interaction, route: CodexPage) -> None:
        await show(interaction, codex_screens.page(await visits.look(interaction), route.chapter))

    @handles(Reread)
    async def show_ending(self, interaction: Interaction, route: Reread) -> None:
        turn = await visits.look(interaction)
        await show(interaction, codex_screens.reread_ending(turn, route.ending))
