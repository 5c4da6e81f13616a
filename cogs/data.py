"""/data export and /data forget. Neither starts a run."""

from discord import app_commands

from bot.interactions.cog import GameCog, Interaction, handles, show
from bot.interactions.reply import PRIVATE
from bot.routes.data import Export, Forget, Keep
from bot.screens.player import data as screens
from bot.turns.export import export_file


class Data(GameCog):
    data = app_commands.Group(
        name="data", description="Download or erase your data.", extras=PRIVATE
    )

    @data.command(name="export", description="Download all that is stored about you.")
    async def export_command(self, interaction: Interaction) -> None:
        await self.export(interaction, Export())

    @data.command(name="forget", description="Erase all that is stored about you. Asks first.")
    async def forget_command(self, interaction: Interaction) -> None:
        await self.forget(interaction, Forget(run=""))

    @handles(Export)
    async def export(self, interaction: Interaction, _: Export) -> None:
        file = await export_file(self.turns, self.bot.db, interaction.user.id)
        await show(interaction, screens.exported(file) if file else screens.nothing_stored())

    @handles(Forget)
    async def forget(self, interaction: Interaction, route: Forget) -> None:
        turn = await self.turns.peek(interaction.user.id)
        if turn and (run_uuid := turn.game.run.run_uuid) != route.run:
            await show(interaction, screens.ask_to_forget(run_uuid, asked_before=bool(route.run)))
        elif turn:
            await self.turns.forget(interaction.user.id)
            await show(interaction, screens.forgotten())
        else:
            await show(interaction, screens.no_run())

    @handles(Keep)
    async def keep(self, interaction: Interaction, _: Keep) -> None:
        await show(interaction, screens.kept())
