"""A player's run and profile from a backup, made ready to take the place of the present ones."""

from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter

from bot.clock import Millis
from bot.turns import standings, timekeeping
from bot.turns.open_run import OpenRun
from db import boards, players
from db.copies import Copy
from db.runs import Stored
from game.content import Content
from game.core import Game
from game.lifecycle.loading import load_profile
from game.state.profile import Profile
from game.state.save import RunSeeds


def restored(
    copy: Copy, present: Stored | None, content: Content, spare: Callable[[], RunSeeds], now: Millis
) -> OpenRun:
    """The run goes on from where it stood, with none of the time since and at least its grace.

    Every other row stays as it is, so a trial that is judged again is found already entered.
    """
    user_id, stored = copy.user_id, present or Stored.new(copy.user_id, now)
    row = replace(stored.run, state=copy.state, fell_at=copy.fell_at, save=copy.save)
    row.caught_up_at, row.carry, row.may_warn = now, 0, True
    run = OpenRun.load(stored._replace(run=row, profile=copy.profile), content, spare, now)
    run.stored, game = run.stored._replace(profile=stored.profile), run.game
    if present:
        _keep_from(present, game)

    run.catch_up(outages=())
    run.news.restored = True
    run.news.update_seconds = 0
    if not (game.run.is_dead or game.run.tutorial_clock_frozen):
        timekeeping.give_grace(row, game, now)
    run.manager.take_summary()
    run.manager.renew_forecast()
    run.writes += [players.drop_unread(user_id, key) for key in stored.unread]
    bests = standings.new_bests([*game.profile.top_runs, run.manager.standing()], None)
    run.writes += [boards.raise_best(user_id, now, best) for best in bests]
    return run


def _keep_from(present: Stored, game: Game) -> None:
    """The settings, and the count of watches, so that none that was stood comes back."""
    (profile, damaged), older = load_profile(present.profile, game.content), game.profile
    if not (damaged and profile == Profile()):  # Else the settings were lost with the rest.
        older.settings = profile.settings
    older.settings.private_replies |= present.is_private
    older.settings.named_globally &= present.public_name is not None
    older.watches = max(profile.watches, older.watches, key=attrgetter("stood"))
