"""Prepares one player's run and profile from a backup, to replace their present ones."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter

from bot.clock import Millis
from bot.turns import board_scores, grace
from bot.turns.open_run import OpenRun
from db import boards, players
from db.player_backups import PlayerBackup
from db.runs import StoredPlayer
from game.content import Content
from game.core import Game
from game.lifecycle.loading import load_profile
from game.state.profile import Profile
from game.state.save import RunSeeds


def open_backup(
    copy: PlayerBackup,
    present: StoredPlayer | None,
    content: Content,
    seeds: Callable[[], RunSeeds],
    now: Millis,
) -> OpenRun:
    """Return the backed-up run, resuming now with none of the time since counted against it.

    No other table is rolled back, so an omen trial that is judged again does not score twice.
    """
    user_id, stored = copy.user_id, present or StoredPlayer.new(copy.user_id, now)
    row = replace(stored.run, state=copy.state, fell_at=copy.fell_at, save=copy.save)
    row.caught_up_at, row.carry, row.may_warn = now, 0, True
    run = OpenRun.load(stored._replace(run=row, profile=copy.profile), content, seeds, now)
    run.stored, game = run.stored._replace(profile=stored.profile), run.game
    if present:
        _keep_settings_and_watches(present, game)

    run.catch_up(outages=())
    run.news.restored = True
    run.news.update_seconds = 0
    if not (game.run.is_dead or game.run.tutorial_clock_frozen):
        grace.give_full_grace(row, game, now)
    run.manager.take_summary()  # Discards the old away summary.
    run.manager.renew_forecast()
    run.writes += [players.drop_unread(user_id, key) for key in stored.unread]
    bests = board_scores.all_time_bests(game)
    run.writes += [boards.record_best(user_id, now, best) for best in bests]
    return run


def _keep_settings_and_watches(present: StoredPlayer, game: Game) -> None:
    """Keep the present settings, and the count of Hold watches so that none is used twice."""
    (profile, damaged), restored = load_profile(present.profile, game.content), game.profile
    if not (damaged and profile == Profile()):  # A wholly lost profile has no settings to keep.
        restored.settings = profile.settings
    restored.settings.private_replies |= present.is_private
    restored.settings.named_globally &= present.public_name is not None
    restored.watches = max(profile.watches, restored.watches, key=attrgetter("stood"))
