"""The `/lineage` page: each digger of a line (one run's family), their record and their fate."""

from discord import ButtonStyle

from bot import art
from bot.routes import navigation
from bot.routes.line import OpenGravestone
from bot.screens.kit import event_words, frame, heir_words, words
from bot.screens.kit.screen import Button, Screen
from bot.screens.line import death, heirs
from bot.turns.turn import Turn
from game.core import Game
from game.lifecycle import lineage
from game.lifecycle.lineage import Generation
from game.state.run import Cause
from game.systems.digger import graves

_DIGGERS_PER_PAGE = 6
_FATE_EMOJIS = {Cause.RETIRED: "🌿", Cause.SEALED: "🚪"}
_GRAVESTONE_WORDS = "🪦", "stone", "Open gravestone"  # The emoji, the noun and the button's label.
_BENCH_WORDS = "🌿", "bench", "Fetch the goods"


def own_lineage(turn: Turn[object], page: int | None = None, message: str = "") -> Screen:
    """Show the player's line, and any goods left by a past digger. A `page` of None is the last."""
    game, route = turn.game, navigation.Lineage(page)
    if game.run.is_dead:
        return _lineage_screen(turn, route, message, death.next_buttons(game))
    if not game.save.gravestones:
        return _lineage_screen(turn, route, message, heirs.hand_on_button(game))
    stone, older_count = game.save.gravestones[-1], len(game.save.gravestones) - 1
    retired = {row.gen for row in game.save.lineage if row.cause is Cause.RETIRED}
    emoji, place, label = _BENCH_WORDS if stone.gen in retired else _GRAVESTONE_WORDS
    offer = words.sentences(
        f"{emoji} A shift at the {words.ordinal(stone.gen)} digger's {place} brings back "
        f"{heir_words.largest_goods(game.content, graves.recoverable(game, stone))}.",
        "The rest is lost.",
        f"{words.count(older_count, 'older store')} can be opened after it." if older_count else "",
    )
    buttons = [Button(label, OpenGravestone(), ButtonStyle.success), *heirs.hand_on_button(game)]
    return _lineage_screen(turn, route, message, buttons, offer)


def other_lineage(turn: Turn[object], route: navigation.Lineage, name: str | None) -> Screen:
    """Show another player's line. `name` is None if their name may not be shown."""
    whose = f"Played by {words.escape(name)}." if name else "Another player's line."
    return _lineage_screen(turn, route, whose, [Button("My line", navigation.Lineage())])


def _lineage_screen(
    turn: Turn[object],
    route: navigation.Lineage,
    intro: str,
    buttons: list[Button],
    last_paragraph: str = "",
) -> Screen:
    game = turn.game
    count = lineage.count(game)
    wanted_page = count if route.page is None else route.page  # `count` clamps to the last page.
    page, pages = frame.clamp_page(wanted_page, count, _DIGGERS_PER_PAGE)
    rows = lineage.generations(game, page * _DIGGERS_PER_PAGE, (page + 1) * _DIGGERS_PER_PAGE)
    return frame.screen(
        turn,
        words.dotted(
            f"The line of {words.escape(lineage.generations(game, 0, 1)[0].name)}",
            words.count(count, "generation"),
            words.count(game.run.days_survived, "day"),
            f"page {page + 1} of {pages}" if pages > 1 else "",
        ),
        intro,
        *(_describe_digger(game, row) for row in rows),
        _legacies_text(game),
        last_paragraph,
        rows=[
            frame.page_buttons(page, pages, lambda to: navigation.Lineage(to, route.player)),
            buttons,
        ],
        picture=art.graveyard(game, rows),
    )


def _describe_digger(game: Game, row: Generation) -> str:
    content = game.content
    identity = [
        words.with_calling(f"**{words.escape(row.name)}**", words.name(content, row.calling)),
        f"{words.ordinal(row.gen)} of the line",
        f"{words.escape(row.predecessor)}'s {words.escape(row.relation)}" if row.relation else "",
    ]
    stats = words.dotted(
        words.count(row.days, "day"),
        f"+{row.depth} m" if row.gen > 1 else f"{row.depth} m",  # An heir's is the depth added.
        "no tally kept" if row.tiles is None else words.count(row.tiles, "tile"),
        words.count(row.rituals, "ritual") if row.rituals else "",
    )
    emoji = "⛏️" if row.living else _FATE_EMOJIS.get(row.cause, "🪦")
    return words.lines(f"{emoji} {', '.join(filter(None, identity))}", stats, _fate_text(game, row))


def _fate_text(game: Game, row: Generation) -> str:
    if row.living:
        traits = " but ".join(heir_words.trait_text(game.content, key) for key in row.traits)
        return words.sentences(traits and f"{traits}.", "Still digging.")
    trait_names = heir_words.trait_names(game.content, row.traits)
    fate = f"{words.capital(event_words.fate_text(row.cause or None))} on day {row.last_day:,}"
    legacy_name = row.legacy and heir_words.legacy_name(game.content, row.legacy)
    is_kept = row.legacy in game.run.legacies
    return words.sentences(
        trait_names and f"{trait_names}.",
        f"{fate}, and left **{legacy_name}**." if legacy_name else f"{fate}.",
        "It has since been forgotten." if legacy_name and not is_kept else "",
    )


def _legacies_text(game: Game) -> str:
    """List the legacies, the lasting bonuses that retired diggers have left to the line."""
    kept = [f"- {heir_words.legacy_text(game.content, left)}" for left in game.run.legacies]
    return words.lines("**The line keeps**", *kept) if kept else ""
