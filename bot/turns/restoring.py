"""Prepares one player's run (their game) and profile from a backup, to replace the present ones."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter

from bot.clock import Millis
from bot.turns import board_scores, grace
from bot.turns.news import read_news
from bot.turns.open_run import OpenRun
from db import boards, players
from db.player_backups import PlayerBackup
from db.runs import StoredPlayer
from game.content import Content
from game.core import Game
from game.lifecycle.loading import load_profile
from game.state.profile import Profile
from game.state.save import NewRunInputs


def open_backup(
    backup: PlayerBackup,
    present: StoredPlayer | None,
    content: Content,
    seeds: Callable[[], NewRunInputs],
    now: Millis,
) -> OpenRun:
    """Return the backed-up run, resuming now with none of the time since counted against it.

    Season scores are not rolled back, so an event that is played again does not score twice.
    `seeds` supplies new random seeds if the saved ones are damaged.
    """
    user_id, stored = backup.user_id, present or StoredPlayer.new(backup.user_id, now)
    row = replace(stored.run, state=backup.state, fell_at=backup.fell_at, save=backup.save)
    row.caught_up_at, row.carry, row.may_warn = now, 0, True
    run = OpenRun.load(stored._replace(run=row, profile=backup.profile), content, seeds, now)
    # The commit skips a profile that equals `run.stored`'s, so that must be the database's own.
    run.stored, game = run.stored._replace(profile=stored.profile), run.game
    if present:
        _keep_settings_and_watches(present, game)

    run.catch_up(outages=())
    run.news.restored = True
    run.news.update_seconds = 0  # News of the restore is enough to explain any delay.
    if not (game.run.is_dead or game.run.tutorial_clock_frozen):
        grace.give_full_grace(row, game, now)  # Leaves the character at least 12 hours to live.
    run.manager.take_summary()  # Discards the old away summary.
    run.manager.renew_forecast()
    if not run.news.notes:  # An older backup has just made its own.
        run.news.notes = [note for one in stored.unread.values() for note in read_news(one).notes]
    run.writes += [players.drop_unread(user_id, key) for key in stored.unread]
    bests = board_scores.all_time_bests(game)
    run.writes += [boards.record_best(user_id, now, best) for best in bests]
    return run


def _keep_settings_and_watches(present: StoredPlayer, game: Game) -> None:
    """Keep the present settings, and refund no watch (an action for a server's fortress)."""
    (profile, damaged), restored = load_profile(present.profile, game.content), game.profile
    if not (damaged and profile == Profile()):  # A wholly lost profile has no settings to keep.
        restored.settings = profile.settings
    restored.settings.private_replies |= present.is_private
    restored.settings.named_globally &= present.public_name is not None
    restored.watches = max(profile.watches, restored.watches, key=attrgetter("stood"))
