"""A player's private settings page: DMs, privacy, and the bell (a public call for help)."""

from bot.routes.player import ChooseDms, Export, Forget, SetBell, SetLead, SetNamed, SetPrivate
from bot.screens.kit import bell_words, frame, listing, time_words, words
from bot.screens.kit.notice_words import WORDING
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Screen
from bot.turns.notice_kinds import NoticeKind
from bot.turns.turn import Turn
from game.units import HOUR

_WARNING_HOURS = (2, 4, 8, 12, 18, 24)  # Choices of how many game hours before a death to warn.
_ERASE = Button("Erase my data", Forget(run=""))  # With no run id, it asks for confirmation first.


def settings_page(turn: Turn[object], message: str = "", *, dms_fail: bool = False) -> Screen:
    """Show the settings below any `message`. `dms_fail` means that the last DM was refused."""
    game, settings = turn.game, turn.game.profile.settings
    dm_kinds = [
        Option(wording.name, kind.key, wording.description, selected=kind.is_wanted(game))
        for kind, wording in WORDING.items()
    ]
    enabled_dms = words.series(option.label.lower() for option in dm_kinds if option.selected)
    hours = settings.warning_lead_hours
    private, named = settings.private_replies, settings.named_globally
    warning_times = [
        Option(f"Warn me {time_words.span(turn, n * HOUR)} before", SetLead(n), selected=n == hours)
        for n in sorted({*_WARNING_HOURS, hours})
    ]
    privacy_label = "Make replies public" if private else "Make replies private"
    toggles = [
        Button(privacy_label, SetPrivate(not private)),
        Button("Hide my name" if named else "Show my name", SetNamed(not named)),
        Button("Silence the bell", SetBell(on=False)) if settings.bell else bell_words.LET_IT_RING,
        *([frame.NO_DMS] if enabled_dms and not turn.news.first_run else []),
    ]
    return frame.screen(
        turn,
        "Settings",
        f"**{message}**" if message else "",
        listing.section(
            "DMs",
            f"On: {enabled_dms}." if enabled_dms else "All off.",
            _delivery_warning(turn, dms_fail=dms_fail) if enabled_dms else "",
            f"The warning is set for {time_words.span(turn, hours * HOUR)} before the end."
            if NoticeKind.WARNING.is_wanted(game)
            else "",
            "*Notices are kept in `/journal` either way.*",
        ),
        listing.section("The bell", bell_words.setting_text(turn)),
        listing.section(
            "Privacy",
            "Replies are private. No board, post or winner's role shows who you are, and nobody "
            "can look you up."
            if private
            else "Replies are public, unless the server hides them.",
            "The global board shows your Discord name."
            if named and not private
            else "The global board shows only your digger's name.",
        ),
        rows=[
            Checklist("Choose your DMs…", ChooseDms(), dm_kinds),
            Menu("When to warn", warning_times),
            toggles,
            [Button("Download my data", Export()), _ERASE],
        ],
        private=True,
    )


def _delivery_warning(turn: Turn[object], *, dms_fail: bool) -> str:
    if dms_fail:
        return "⚠️ The bot could not DM you when it last tried. Allow DMs in a server that has it."
    if turn.lacks_bot:
        return "They may not reach you, unless you share a server with the bot."
    return ""
