"""The leaderboards of the monthly season and of a race, and a server's past season winners.

A Harrow is a shareable world: a terrain seed plus challenges. A race ranks all who played one. A
season ranks players by how much of their answers to omens (temporary events) they did.
"""

from collections.abc import Sequence
from dataclasses import replace

from discord import Colour

from bot import months
from bot.routes.community import Race, SeasonBoard, Winners
from bot.routes.navigation import NewRun, OmenPage
from bot.screens.community import boards
from bot.screens.kit import frame, listing, time_words, words
from bot.screens.kit.screen import Button, Menu, Option, Screen
from db.boards import BoardPage, Contest
from db.seasons import Winner
from game.content import Content
from game.lifecycle import harrow
from game.seasons import SeasonScore

NO_FILTER_NOTE = "Only the all-time boards can be filtered by challenge."
SERVER_HARROW_NOTE = (
    "It is this server's for the season: `/top board:The race` compares all who play it."
)
_WINNERS_PER_PAGE = 12


def season_name(season: int) -> str:
    """Name a season, which is given as YYYYMM: `May 2027`."""
    return f"{months.start_of(season):%B %Y}"


def omen_name(content: Content, key: str) -> str:
    """Return an omen's name. A stored score may refer to an omen that has since been removed."""
    return content.omens[key].name if key in content.omens else "a forgotten omen"


def season_page(
    content: Content,
    results: BoardPage,
    route: SeasonBoard,
    own: SeasonScore,
    *,
    in_server: bool,
    note: str = "",
) -> Screen:
    """Return this season's board, or last season's if `route.last`. `own` is the reader's score."""
    season, rules = int(results.ranking.challenge), content.rules.seasons
    ends = time_words.timestamp(int(months.end_of(season).timestamp()))
    about = (
        f"Each player's best {rules.omens} scores count, one for each omen, and watches at the "
        f"`/hold` add up to {rules.hold_adds // 10}%."
    )
    if route.last and results.ranking.scope and results.present_pace:
        about += f" Only runs at a pace of {results.ranking.pace:,}× played for the prize."
        results = replace(results, present_pace=None)  # Suppresses the usual note on game speeds.
    above = words.sentences(note, about, f"It ended {ends}." if route.last else f"It ends {ends}.")
    below = "" if route.last and not own.counted else _own_scores_text(content, own)
    title = f"The season of {season_name(season)}"
    embed = boards.board_embed(title, results, above=above, below=below)
    first_page, other_season = replace(route, page=0), replace(route, page=0, last=not route.last)
    buttons = [
        Button("This season" if route.last else "Last season", other_season),
        *([Button("Winners", Winners()), boards.scope_button(first_page)] if in_server else []),
        Button("My omen", OmenPage()),
        frame.HOME,
    ]
    return boards.board_screen(embed, results, route, buttons)


def race_page(
    content: Content,
    results: BoardPage,
    route: Race,
    *,
    own: Race | None,
    server_race: Race | None,
    note: str = "",
) -> Screen:
    """Return a race's board. `own` and `server_race` lead to the reader's and server's races."""
    code = harrow.encode(route.terrain or 0, route.challenge_bits)
    first_page, shown_harrow = replace(route, page=0), (route.terrain, route.challenge_bits)

    def is_shown(race: Race | None) -> bool:
        return race is not None and (race.terrain, race.challenge_bits) == shown_harrow

    subject = "This server's Harrow for the season" if is_shown(server_race) else "The Harrow"
    about = (
        f"{subject} is `{code}`. All who have played it are compared at the same game day. "
        "Time spent digging before a calling was chosen counts towards that day."
    )
    title, above = f"The race at day {route.day}", words.sentences(note, about)
    will_join = is_shown(own) and not results.own
    below = f"You join it at the dawn of day {route.day}." if will_join else ""
    embed = boards.board_embed(title, results, above=above, below=below)
    days = [
        Option(f"At day {day}", replace(first_page, day=day), selected=day == route.day)
        for day in content.rules.seasons.race_days
    ]
    others = {"Server's Harrow": server_race, "My Harrow": own}
    join = Button("Race it", NewRun(None, route.challenge_bits, route.terrain))
    buttons = [
        *([] if is_shown(own) else [join]),
        *(Button(label, race) for label, race in others.items() if race and not is_shown(race)),
        *([boards.scope_button(first_page)] if server_race else []),
        frame.HOME,
    ]
    return boards.board_screen(embed, results, route, buttons, Menu("Day", days))


def no_race() -> Screen:
    text = (
        "You have no run to race with. `/dig` starts one, and `/top harrow:` takes a friend's code."
    )
    embed = frame.new_embed("The race", Colour.gold(), text)
    return Screen([embed], [boards.board_menu(Contest.RACE, Race(everywhere=True)), [frame.HOME]])


def winners_page(winners: Sequence[Winner], page: int) -> Screen:
    listed, pager = listing.page_of(winners, page, Winners, _WINNERS_PER_PAGE)
    rows = [
        words.dotted(
            f"👑 **{season_name(winner.season)}**",
            boards.player_text(winner.digger, winner.player_name),
            f"{words.count(winner.points, 'point')}, first of {winner.players:,}",
        )
        for winner in listed
    ]
    none_yet = "No season has been won here yet. The first to win wears the laurel."
    embed = frame.new_embed("This server's winners", Colour.gold(), words.lines(*rows) or none_yet)
    buttons = [Button("This season", SeasonBoard()), frame.HOME]
    return Screen([embed], [pager, buttons])


def _own_scores_text(content: Content, own: SeasonScore) -> str:
    max_counted = content.rules.seasons.omens
    if not own.counted:
        return "Your score begins when an omen that you have answered ends. See `/omen`."
    parts = [f"{omen_name(content, omen)} {score}" for omen, score in own.counted]
    scores = words.dotted(*parts, f"the Hold +{own.from_hold}" if own.from_hold else "")
    return f"Your omens ({len(own.counted)} of {max_counted}): {scores}"
