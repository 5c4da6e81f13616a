"""A player's profile: the present run, lifetime totals and best runs (titled TOP RUNS)."""

from itertools import groupby

from bot import art
from bot.routes.navigation import Lineage, ProfilePage
from bot.routes.player import TopRuns, Wardrobe
from bot.screens.kit import event_words, frame, listing, unlock_words, words
from bot.screens.kit.screen import Button, Screen, private_message
from bot.turns.turn import Turn
from game.content import Content
from game.lifecycle import harrow
from game.state.profile import DIGGERS_LOST, LIFETIME_COUNTERS, Score
from game.systems.digger import records

_RUNS_ON_PROFILE, _RUNS_PER_PAGE = 3, 12


def profile(turn: Turn[object], player: int | None, name: str | None) -> Screen:
    """Return a profile. `player` is a user id, or None for the viewer. `name` is None if hidden."""
    game, run, runs = turn.game, turn.game.run, records.latest_score_per_run(turn.game)
    totals = [
        f"{words.capital(unlock_words.counter_name(counter))} **{total:,}**"
        for counter in (*LIFETIME_COUNTERS, DIGGERS_LOST)
        if (total := records.lifetime_total(game, counter))
    ]
    best = [
        words.dotted(_run_text(game.content, row), _challenge_names(game.content, row.challenges))
        for row in runs[:_RUNS_ON_PROFILE]
    ]
    buttons = [
        Button("Lineage", Lineage(player=player)) if player else Button("Wardrobe", Wardrobe()),
        *([Button("All top runs", TopRuns(player))] if runs[_RUNS_ON_PROFILE:] else []),
    ]
    return frame.screen(
        turn,
        frame.heading(game),
        words.lines(
            words.dotted(
                words.escape(name or ""),
                words.name(game.content, (run.death_look or run).calling),  # Not the heir's.
                event_words.fate_text(run.cause_of_death),
                _challenge_names(game.content, run.challenges),
            ),
            f"Harrow `{harrow.code(game)}`: give it to `/newrun` to race this same world.",
        ),
        listing.section("Over all runs", words.dotted(*totals)),
        listing.section("TOP RUNS", *best or ["None yet. A line is listed once a digger falls."]),
        rows=[buttons, frame.GO_TO],
        picture=art.run_card(game),
    )


def top_runs(turn: Turn[object], player: int | None, name: str | None, page: int) -> Screen:
    """List the best runs, grouped by their challenges. `player` and `name` are as in `profile`."""
    content = turn.game.content
    runs = records.latest_score_per_run(turn.game)
    ordered = sorted(runs, key=lambda row: (len(row.challenges), row.challenges))
    rows, pager = listing.page_of(ordered, page, lambda to: TopRuns(player, to), _RUNS_PER_PAGE)
    sections = []
    for challenges, group in groupby(rows, key=lambda row: row.challenges):
        heading = _challenge_names(content, challenges) or "No challenge"
        sections.append(listing.section(heading, *(_run_text(content, row) for row in group)))
    return frame.screen(
        turn,
        "TOP RUNS",
        words.escape(name or ""),
        *sections,
        rows=[pager, [Button("Profile", ProfilePage(player))]],
    )


def no_profile(*, is_own: bool) -> Screen:
    if is_own:
        return private_message("You have not dug yet. `/dig` starts a run.")
    return private_message("That player has not dug yet, or keeps their game private.")


def _challenge_names(content: Content, challenges: list[str]) -> str:
    return ", ".join(words.name(content, key) for key in challenges)


def _run_text(content: Content, row: Score) -> str:
    calling = words.name(content, row.calling)
    return words.dotted(
        f"**{words.count(row.days, 'day')}**",
        f"**{row.souls_saved:,} saved**" if row.souls_saved else "",
        f"{row.depth} m",
        f"{words.with_calling(words.escape(row.name), calling)}, generation {row.gen:,}",
        event_words.fate_text(row.cause),
    )
