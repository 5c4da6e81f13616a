"""/top. It starts no run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from discord import app_commands
from discord.app_commands import Choice

from bot import months
from bot.interactions import place
from bot.interactions.autocomplete import Picked, choices
from bot.interactions.cog import GameCog, Interaction, handles, show
from bot.routes.contests import Race, SeasonBoard, Winners
from bot.routes.places import Boards
from bot.screens.community import contests as screens
from bot.screens.community.boards import TITLES, board_page, way_to
from bot.turns import contests, standings
from db import names, seasons
from db.boards import Board, BoardPage, Contest
from game.core import Game
from game.lifecycle import harrow as harrows
from game.lookup import resolve
from game.state.events import Happened

_BOARDS = {key.value: key for key in TITLES}


class Top(GameCog):
    @app_commands.command(description="See who leads the season, the race and the all-time boards.")
    @app_commands.describe(
        board="What to rank by. By default, the season's score.",
        scope="This server, which is the default, or everywhere.",
        challenge="Only runs under this challenge, on an all-time board.",
        harrow="A Harrow code, to compare all who have played it.",
    )
    @app_commands.choices(
        board=[Choice(name=name, value=key.value) for key, name in TITLES.items()]
    )
    async def top(
        self,
        interaction: Interaction,
        board: str | None = None,
        scope: Literal["server", "everywhere"] = "server",
        challenge: Picked | None = None,
        harrow: str | None = None,
    ) -> None:
        content, everywhere = self.bot.content, scope == "everywhere"
        key = resolve(challenge, content.challenges) if challenge else ""
        chosen = _BOARDS[board] if board else Board.DAYS if key else Contest.SEASON
        route = way_to(chosen, everywhere=everywhere, challenge=key)
        if harrow:
            terrain, _, dared = harrows.merge(content, harrow, [key] if key else [])
            await self.race(interaction, Race(everywhere, terrain, dared))
        elif isinstance(route, Boards):
            await self.boards(interaction, route)
        elif isinstance(route, Race):
            await self.race(interaction, route, screens.UNFILTERED if key else "")
        else:
            await self.season(interaction, route, screens.UNFILTERED if key else "")

    @top.autocomplete("challenge")
    async def challenges(self, _: Interaction, typed: str) -> list[Choice[str]]:
        table = self.bot.content.challenges
        return choices(typed, ((k, c.name, c.blurb) for k, c in table.items()))

    @handles(Boards)
    async def boards(self, interaction: Interaction, route: Boards) -> None:
        in_server, game = bool(place.our_server(interaction)), await self._own_game(interaction)
        route = replace(route, everywhere=route.everywhere or not in_server)
        found = await self._read(
            interaction,
            game,
            route,
            (route.board, route.challenge),
            lambda found: game is not None and standings.has_outgrown(game, found),
        )
        await show(interaction, board_page(self.bot.content, found, route, in_server=in_server))

    @handles(SeasonBoard)
    async def season(self, interaction: Interaction, route: SeasonBoard, note: str = "") -> None:
        bot, game = self.bot, await self._own_game(interaction)
        in_server = bool(place.our_server(interaction))
        route = replace(route, everywhere=route.everywhere or not in_server)
        season = months.before(self.turns.season()) if route.last else self.turns.season()
        judged = game is not None and any(e.kind is Happened.TRIAL_JUDGED for e in game.events)
        pace = None
        if route.last and not route.everywhere:  # Show the board that decided the winner.
            guild_id = place.our_server(interaction) or 0
            pace = await seasons.judged_pace(bot.db, guild_id, season, bot.servers.pace)
        found = await self._read(
            interaction, game, route, (Contest.SEASON, str(season)), lambda _: judged, pace
        )
        own = await contests.season_score(
            bot.db, bot.content, interaction.user.id, season, found.ranking.pace
        )
        page = screens.season_page(bot.content, found, route, own, in_server=in_server, note=note)
        await show(interaction, page)

    @handles(Race)
    async def race(self, interaction: Interaction, route: Race, note: str = "") -> None:
        content, guild_id = self.bot.content, place.our_server(interaction)
        game, own = await self._own_game(interaction), None
        if game:
            own = Race(
                False, game.save.seeds.terrain, harrows.as_bits(content, game.run.challenges)
            )
        servers = Race(False, self.turns.terrain_of(guild_id)) if guild_id else None
        if route.terrain is None:
            if not (usual := servers or own):
                await show(interaction, screens.no_race())
                return
            route = replace(route, terrain=usual.terrain, dared=usual.dared)
        code = harrows.encode(route.terrain or 0, route.dared)
        reached = game.run.days_survived if game and harrows.code(game) == code else 0
        days = content.rules.seasons.race_days
        latest = max((day for day in days if day <= reached), default=min(days))
        day = route.day if route.day and route.day in days else latest
        route = replace(route, everywhere=route.everywhere or not guild_id, day=day)
        found = await self._read(
            interaction,
            game,
            route,
            (Contest.RACE, contests.race_key(code, day)),
            lambda found: reached >= day and not found.own,
        )
        page = screens.race_page(content, found, route, own=own, servers=servers, note=note)
        await show(interaction, page)

    @handles(Winners)
    async def winners(self, interaction: Interaction, route: Winners) -> None:
        guild_id = place.our_server(interaction) or 0
        found = await seasons.winners(self.bot.db, guild_id, before=self.turns.season())
        await show(interaction, screens.winners_page(found, route.page))

    async def _own_game(self, interaction: Interaction) -> Game | None:
        present = await self.turns.peek(interaction.user.id)
        return present.game if present else None

    async def _read(
        self,
        interaction: Interaction,
        game: Game | None,
        route: Boards | SeasonBoard | Race,
        ranked: tuple[Board | Contest, str],
        is_behind: Callable[[BoardPage], bool],
        pace: int | None = None,
    ) -> BoardPage:
        """If the page `is_behind` the caller's run, the run is stored and the page read again.

        By default it is the board for the pace of that run.
        """
        user_id, pace = interaction.user.id, pace or (game.save.clock.pace if game else None)
        here, members = place.our_server(interaction), self.bot.servers.members
        guild_id = None if route.everywhere else here
        read = partial(members.board, guild_id, *ranked, route.page, user_id, pace, read_in=here)
        if is_behind(found := await read()):
            await self.turns.tend(user_id)
            found = await read()
        if guild_id and not found.own:
            found.reader_is_hidden = await names.is_hidden(self.bot.db, user_id, guild_id)
        return found
