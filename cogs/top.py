"""/top. It starts no run."""

from dataclasses import replace
from functools import partial
from typing import Literal

from discord import app_commands
from discord.app_commands import Choice

from bot.interactions import place
from bot.interactions.autocomplete import Picked, choices
from bot.interactions.cog import GameCog, Interaction, handles, show
from bot.interactions.naming import blank_hidden
from bot.routes.places import Boards
from bot.screens.community.boards import TITLES, board_page
from bot.turns import standings
from db.boards import Board
from game.lookup import resolve


class Top(GameCog):
    @app_commands.command(description="See who has lasted longest and dug deepest.")
    @app_commands.describe(
        board="What to rank by. By default, the days that a line has lasted.",
        scope="This server, which is the default, or everywhere.",
        challenge="Only runs under this challenge.",
    )
    @app_commands.choices(
        board=[Choice(name=name, value=key.value) for key, name in TITLES.items()]
    )
    async def top(
        self,
        interaction: Interaction,
        board: str = Board.DAYS.value,
        scope: Literal["server", "everywhere"] = "server",
        challenge: Picked | None = None,
    ) -> None:
        key = resolve(challenge, self.bot.content.challenges) if challenge else ""
        await self.boards(interaction, Boards(Board(board), scope == "everywhere", key))

    @top.autocomplete("challenge")
    async def challenges(self, _: Interaction, typed: str) -> list[Choice[str]]:
        table = self.bot.content.challenges
        return choices(typed, ((k, c.name, c.blurb) for k, c in table.items()))

    @handles(Boards)
    async def boards(self, interaction: Interaction, route: Boards) -> None:
        server = place.our_server(interaction)
        in_server = server is not None
        route = replace(route, everywhere=route.everywhere or not in_server)
        user_id, guild_id = interaction.user.id, None if route.everywhere else server
        read = partial(
            self.bot.servers.board, guild_id, route.board, route.challenge, route.page, user_id
        )
        found, present = await read(), await self.turns.peek(user_id)
        if present and standings.has_outgrown(present.game, found):
            await self.turns.tend(user_id)
            found = await read()
        if route.everywhere:
            await blank_hidden(interaction, found)
        await show(interaction, board_page(self.bot.content, found, route, in_server=in_server))
