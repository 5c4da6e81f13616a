"""/top: the leaderboards. Unlike most commands, it starts no run for a new player.

There are all-time boards, a score for each season (a month), and races. A race ranks the runs on
one Harrow (a terrain seed and a set of challenges, shared as a code) as of a fixed game day.
A challenge is an optional handicap. Each pace (game speed) has its own boards.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.app_commands import Choice

from bot import months
from bot.interactions import origin
from bot.interactions.cog import GameCog, Interaction, handles, show
from bot.interactions.options import Autocompleted, matching_choices
from bot.routes.community import Race, SeasonBoard, Winners
from bot.routes.navigation import Boards
from bot.screens.community import contests as screens
from bot.screens.community.boards import TITLES, all_time_screen, route_to
from bot.turns import board_scores
from db import boards, names, seasons
from db.boards import EVERYWHERE, Board, BoardPage, Contest, Ranking
from game.core import Game
from game.lifecycle import harrow as harrows
from game.lookup import resolve
from game.state.events import EventKind

_BOARDS_BY_VALUE = {key.value: key for key in TITLES}


class TopCog(GameCog):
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
        challenge: Autocompleted | None = None,
        harrow: str | None = None,
    ) -> None:
        """Open a board. The options' short descriptions leave out two cases.

        With a `challenge`, the default board is days survived, since a season has no such filter.
        A `harrow` overrides `board`, and any `challenge` is added to that Harrow's own.
        """
        content, everywhere = self.services.content, scope == "everywhere"
        challenge_id = resolve(challenge, content.challenges) if challenge else ""
        default = Board.DAYS if challenge else Contest.SEASON
        chosen = _BOARDS_BY_VALUE[board] if board else default
        route = route_to(chosen, everywhere=everywhere, challenge=challenge_id)
        note = screens.NO_FILTER_NOTE if challenge else ""  # For the boards that ignore it.
        if harrow:
            added = [challenge_id] if challenge else []
            terrain, _, challenge_bits = harrows.merge(content, harrow, added)
            await self.show_race(interaction, Race(everywhere, terrain, challenge_bits))
        elif isinstance(route, Boards):
            await self.show_all_time(interaction, route)
        elif isinstance(route, Race):
            await self.show_race(interaction, route, note)
        else:
            await self.show_season(interaction, route, note)

    @top.autocomplete("challenge")
    async def complete_challenge(self, _: Interaction, typed: str) -> list[Choice[str]]:
        table = self.services.content.challenges
        return matching_choices(typed, ((k, c.name, c.blurb) for k, c in table.items()))

    @handles(Boards)
    async def show_all_time(self, interaction: Interaction, route: Boards) -> None:
        game = await self._own_game(interaction)
        in_server = bool(origin.installed_guild_id(interaction))
        route = replace(route, everywhere=route.everywhere or not in_server)

        def is_outdated(page: BoardPage) -> bool:
            return game is not None and board_scores.has_outgrown(game, page)

        board_key = route.board, route.challenge
        page = await self._read_page(interaction, game, route, board_key, is_outdated)
        await show(
            interaction, all_time_screen(self.services.content, page, route, in_server=in_server)
        )

    @handles(SeasonBoard)
    async def show_season(
        self, interaction: Interaction, route: SeasonBoard, note: str = ""
    ) -> None:
        db, content = self.services.db, self.services.content
        game, guild_id = await self._own_game(interaction), origin.installed_guild_id(interaction)
        route = replace(route, everywhere=route.everywhere or not guild_id)
        season = months.before(self.turns.season()) if route.last else self.turns.season()
        # Catching the run up may have ended an omen, which scores but is not stored yet.
        events = game.events if game else []
        just_scored = any(event.kind is EventKind.OMEN_ENDED for event in events)
        pace = None
        if route.last and not route.everywhere:  # Show the board that decided the winner.
            pace = await seasons.deciding_pace(db, guild_id or 0, season, self.servers.pace)
        board_key = Contest.SEASON, str(season)
        page = await self._read_page(
            interaction, game, route, board_key, lambda _: just_scored, pace
        )
        own = await board_scores.season_score(
            db, content, interaction.user.id, season, page.ranking.pace
        )
        screen = screens.season_page(content, page, route, own, in_server=bool(guild_id), note=note)
        await show(interaction, screen)

    @handles(Race)
    async def show_race(self, interaction: Interaction, route: Race, note: str = "") -> None:
        content, guild_id = self.services.content, origin.installed_guild_id(interaction)
        game, own_race = await self._own_game(interaction), None
        if game:
            challenge_bits = harrows.as_bits(content, game.run.challenges)
            own_race = Race(terrain=game.save.seeds.terrain, challenge_bits=challenge_bits)
        server_race = Race(terrain=self.turns.server_terrain(guild_id)) if guild_id else None
        if route.terrain is None:
            if not (default := server_race or own_race):
                await show(interaction, screens.no_race())
                return
            route = replace(route, terrain=default.terrain, challenge_bits=default.challenge_bits)
        code = harrows.encode(route.terrain or 0, route.challenge_bits)
        day_reached = game.run.days_survived if game and harrows.code(game) == code else 0
        race_days = content.rules.seasons.race_days
        latest = max((day for day in race_days if day <= day_reached), default=min(race_days))
        day = route.day if route.day and route.day in race_days else latest
        route = replace(route, everywhere=route.everywhere or not guild_id, day=day)
        board_key = Contest.RACE, board_scores.race_key(code, day)
        page = await self._read_page(
            interaction, game, route, board_key, lambda page: day_reached >= day and not page.own
        )
        screen = screens.race_page(
            content, page, route, own=own_race, server_race=server_race, note=note
        )
        await show(interaction, screen)

    @handles(Winners)
    async def show_winners(self, interaction: Interaction, route: Winners) -> None:
        guild_id = origin.installed_guild_id(interaction) or 0
        winners = await seasons.winners(self.services.db, guild_id, before=self.turns.season())
        await show(interaction, screens.winners_page(winners, route.page))

    async def _own_game(self, interaction: Interaction) -> Game | None:
        turn = await self.turns.peek(interaction.user.id)
        return turn.game if turn else None

    async def _read_page(
        self,
        interaction: Interaction,
        game: Game | None,
        route: Boards | SeasonBoard | Race,
        board_key: tuple[Board | Contest, str],  # The board, and its challenge, season or race.
        is_outdated: Callable[[BoardPage], bool],
        pace: int | None = None,
    ) -> BoardPage:
        """Read a page. If the user's stored score `is_outdated`, first catch up their run.

        `is_outdated` gets a page with only the user's row. `pace` defaults to that of `game`.
        """
        user_id, pace = interaction.user.id, pace or (game.save.clock.pace if game else None)
        here, members = origin.installed_guild_id(interaction), self.servers.members
        guild_id = None if route.everywhere else here
        ranking = Ranking(guild_id or EVERYWHERE, pace or self.servers.pace, *board_key)
        if is_outdated(await boards.own_row_only(self.services.db, ranking, user_id)):
            await self.turns.run_job_turn(user_id)
        page = await members.board(guild_id, *board_key, route.page, user_id, pace, read_in=here)
        if guild_id and not page.own:
            page.reader_is_hidden = await names.is_hidden(self.services.db, user_id, guild_id)
        return page
