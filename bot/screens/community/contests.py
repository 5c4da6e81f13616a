"""The season's board, a Harrow's race, and a server's past winners."""

from collections.abc import Sequence
from dataclasses import replace

from discord import Colour, Embed

from bot import months
from bot.routes.contests import Race, SeasonBoard, Winners
from bot.routes.places import NewRun, OmenPage
from bot.screens.community import boards
from bot.screens.kit import frame, listing, time_words, words
from bot.screens.kit.screen import Button, Menu, Option, Row, Screen
from db.boards import BoardPage, Contest
from db.seasons import Winner
from game.content import Content
from game.lifecycle import harrow
from game.seasons import SeasonScore

UNFILTERED = "Only the all-time boards can be filtered by challenge."
ON_THE_SERVERS = (
    "It is this server's for the season: `/top board:The race` compares all who play it."
)
_WINNERS_LISTED = 12


def season_name(season: int) -> str:
    return f"{months.start_of(season):%B %Y}"


def omen_name(content: Content, key: str) -> str:
    """A stored trial may outlive its omen."""
    return content.omens[key].name if key in content.omens else "a forgotten omen"


def season_page(
    content: Content,
    found: BoardPage,
    shown: SeasonBoard,
    own: SeasonScore,
    *,
    in_server: bool,
    note: str = "",
) -> Screen:
    season, rules = int(found.ranking.challenge), content.rules.seasons
    ends = time_words.stamp(int(months.end_of(season).timestamp()))
    about = (
        f"Each player's best {rules.trials} trials count, each omen once, and watches at the "
        f"`/hold` add up to {rules.hold_adds // 10}%."
    )
    if shown.last and found.ranking.scope and found.present_pace:
        about += f" Only runs at a pace of {found.ranking.pace:,}× played for the prize."
        found = replace(found, present_pace=None)
    embed = boards.listing(
        f"The season of {season_name(season)}",
        found,
        above=words.sentences(
            note, about, f"It ended {ends}." if shown.last else f"It ends {ends}."
        ),
        below="" if shown.last and not own.counted else _own_trials(content, own),
    )
    top = replace(shown, page=0)
    ways = [
        Button("This season" if shown.last else "Last season", replace(top, last=not shown.last)),
        *([Button("Winners", Winners()), boards.other_scope(top)] if in_server else []),
        Button("My trial", OmenPage()),
        frame.HOME,
    ]
    pager = frame.pager(found.page, found.pages, lambda page: replace(shown, page=page))
    rows: list[Row] = [boards.menu(found.ranking.board, top), pager, ways]
    return Screen([embed], rows, private=found.reader_is_hidden)


def race_page(
    content: Content,
    found: BoardPage,
    shown: Race,
    *,
    own: Race | None,
    servers: Race | None,
    note: str = "",
) -> Screen:
    """`own` and `servers` lead to the race of the reader's run, and to that of the server."""
    code, top = harrow.encode(shown.terrain or 0, shown.dared), replace(shown, page=0)

    def is_shown(race: Race | None) -> bool:
        return race is not None and (race.terrain, race.dared) == (shown.terrain, shown.dared)

    whose = "This server's Harrow for the season" if is_shown(servers) else "The Harrow"
    about = (
        f"{whose} is `{code}`. All who have played it are compared at the same game day. "
        "Time spent digging before a calling was chosen counts towards that day."
    )
    embed = boards.listing(
        f"The race at day {shown.day}",
        found,
        above=words.sentences(note, about),
        below=f"You join it at the dawn of day {shown.day}."
        if is_shown(own) and not found.own
        else "",
    )
    days = [
        Option(f"At day {day}", replace(top, day=day), selected=day == shown.day)
        for day in content.rules.seasons.race_days
    ]
    others = {"Server's Harrow": servers, "My Harrow": own}
    ways = [
        *([] if is_shown(own) else [Button("Race it", NewRun(None, shown.dared, shown.terrain))]),
        *(Button(label, race) for label, race in others.items() if race and not is_shown(race)),
        *([boards.other_scope(top)] if servers else []),
        frame.HOME,
    ]
    pager = frame.pager(found.page, found.pages, lambda page: replace(shown, page=page))
    rows: list[Row] = [boards.menu(found.ranking.board, top), Menu("Day", days), pager, ways]
    return Screen([embed], rows, private=found.reader_is_hidden)


def no_race() -> Screen:
    text = (
        "You have no run to race with. `/dig` starts one, and `/top harrow:` takes a friend's code."
    )
    embed = Embed(title="The race", description=text, colour=Colour.gold())
    return Screen([embed], [boards.menu(Contest.RACE, Race(everywhere=True)), [frame.HOME]])


def winners_page(winners: Sequence[Winner], page: int) -> Screen:
    listed, pager = listing.page_of(winners, page, Winners, _WINNERS_LISTED)
    rows = [
        words.dotted(
            f"👑 **{season_name(winner.season)}**",
            boards.who(winner.digger, winner.player_name),
            f"{words.count(winner.points, 'point')}, first of {winner.players:,}",
        )
        for winner in listed
    ]
    text = (
        words.lines(*rows) or "No season has been won here yet. The first to win wears the laurel."
    )
    embed = Embed(title="This server's winners", description=text, colour=Colour.gold())
    ways = [Button("This season", SeasonBoard()), frame.HOME]
    return Screen([embed], [pager, ways])


def _own_trials(content: Content, own: SeasonScore) -> str:
    most = content.rules.seasons.trials
    if not own.counted:
        return "Your score begins when your next trial is judged: see `/omen`."
    parts = [f"{omen_name(content, omen)} {score}" for omen, score in own.counted]
    told = words.dotted(*parts, f"the Hold +{own.from_hold}" if own.from_hold else "")
    return f"Your trials ({len(own.counted)} of {most}): {told}"
