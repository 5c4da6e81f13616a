"""/data export and /data forget: download or erase a user's stored data. Neither starts a run."""

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show
from bot.interactions.reply import ALWAYS_PRIVATE
from bot.routes.player import Export, Forget, Keep
from bot.screens.player import data as screens
from bot.turns.export import export_file


class DataCog(GameCog):
    data = app_commands.Group(
        name="data", description="Download or erase your data.", extras=ALWAYS_PRIVATE
    )

    @data.command(name="export", description="Download all that is stored about you.")
    async def export_command(self, interaction: Interaction) -> None:
        await self.export(interaction, Export())

    @data.command(name="forget", description="Erase all that is stored about you. Asks first.")
    async def forget_command(self, interaction: Interaction) -> None:
        await self.forget(interaction, Forget(run=""))  # No run is confirmed, so this asks.

    @handles(Export)
    async def export(self, interaction: Interaction, _: Export) -> None:
        file = await export_file(self.turns, self.services.db, interaction.user.id)
        await show(interaction, screens.exported(file) if file else screens.nothing_stored())

    @handles(Forget)
    async def forget(self, interaction: Interaction, route: Forget) -> None:
        """Erase the user's data if they confirmed it for their current run. Otherwise ask."""
        turn = await self.turns.peek(interaction.user.id)
        if turn is None:
            screen = screens.no_run()
        elif route.run != turn.game.run.run_uuid:
            screen = screens.ask_to_erase(turn.game.run.run_uuid, asked_before=bool(route.run))
        else:
            await self.turns.erase_player(interaction.user.id)
            screen = screens.erased()
        await show(interaction, screen)

    @handles(Keep)
    async def cancel_forget(self, interaction: Interaction, _: Keep) -> None:
        await show(interaction, screens.not_erased())
