"""A player's own settings. Always private."""

from bot.routes.bell import SetBell
from bot.routes.data import Export, Forget
from bot.routes.profile import ChooseDms, SetLead, SetNamed, SetPrivate
from bot.screens.kit import bell_words, frame, listing, time_words, words
from bot.screens.kit.notice_words import WORDING
from bot.screens.kit.screen import Button, Checklist, Menu, Option, Screen
from bot.turns.alarms import NoticeKind
from bot.turns.turn import Turn
from game.units import HOUR

_LEADS = (2, 4, 8, 12, 18, 24)


def settings_page(turn: Turn[object], lead: str = "", *, dms_fail: bool = False) -> Screen:
    game, chosen = turn.game, turn.game.profile.settings
    kinds = [
        Option(told.name, kind.key, told.about, selected=kind.is_wanted(game))
        for kind, told in WORDING.items()
    ]
    wanted = words.series(
        told.name.lower() for kind, told in WORDING.items() if kind.is_wanted(game)
    )
    hours, private, named = chosen.warning_lead_hours, chosen.private_replies, chosen.named_globally
    leads = [
        Option(f"Warn me {time_words.span(turn, n * HOUR)} before", SetLead(n), selected=n == hours)
        for n in sorted({*_LEADS, hours})
    ]
    toggles = [
        Button(
            "Make replies public" if private else "Make replies private", SetPrivate(not private)
        ),
        Button("Hide my name" if named else "Show my name", SetNamed(not named)),
        Button("Silence the bell", SetBell(on=False)) if chosen.bell else bell_words.LET_IT_RING,
        *([frame.NO_DMS] if wanted and not turn.news.first_run else []),
    ]
    return frame.screen(
        turn,
        "Settings",
        f"**{lead}**" if lead else "",
        listing.section(
            "DMs",
            f"On: {wanted}." if wanted else "All off.",
            _doubt(turn, dms_fail=dms_fail) if wanted else "",
            f"The warning is set for {time_words.span(turn, hours * HOUR)} before the end."
            if NoticeKind.WARNING.is_wanted(game)
            else "",
            "*Notices are kept in `/journal` either way.*",
        ),
        listing.section("The bell", bell_words.setting(turn)),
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
            Checklist("Choose your DMs…", ChooseDms(), kinds),
            Menu("When to warn", leads),
            toggles,
            [Button("Download my data", Export()), Button("Erase my data", Forget(run=""))],
        ],
        private=True,
    )


def _doubt(turn: Turn[object], *, dms_fail: bool) -> str:
    if dms_fail:
        return "⚠️ The bot could not DM you when it last tried. Allow DMs in a server that has it."
    if turn.lacks_bot:
        return "They may not reach you, unless you share a server with the bot."
    return ""
