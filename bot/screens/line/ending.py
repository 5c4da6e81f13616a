"""The last screen of a line, which is a run's succession of diggers (characters).

Souls are villagers, and those in the refuge at the end are saved. The heirloom is the one relic
that a player passes on to their next run.
"""

from discord import ButtonStyle

from bot import art
from bot.routes import navigation
from bot.routes.line import ChooseEnding, PassOn
from bot.routes.player import CodexPage
from bot.screens.kit import away_summary, frame, words
from bot.screens.kit.screen import Button, Menu, Option, Row, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.state.run import Cause
from game.systems.digger import death

_NEXT_BUTTONS = (
    Button("New run", navigation.NewRun(), ButtonStyle.success),
    Button("Run card", navigation.ProfilePage()),
    Button("Lineage", navigation.Lineage()),
    Button("Codex", CodexPage()),
)
_LAST_CHOICE_INTRO = (
    "The bar goes across, and then everybody looks at you. The tally lies open where it was left: "
    "two hundred and six, two hundred and six, and the beginning of a stroke. The pen is warm."
)


def last_screen(turn: Turn[object], *before: str) -> Screen:
    """Show the ending, or a choice of endings. `before` are paragraphs to put above it."""
    game = turn.game
    if choices := {key: game.content.endings[key] for key in death.ending_choices(game)}:
        prices = words.lines(*(f"**{each.choice}.** {each.price}" for each in choices.values()))
        reassurance = f"*Either way, {game.run.souls_saved:,} are saved. It will wait.*"
        paragraphs = [_LAST_CHOICE_INTRO, prices, reassurance]
        row = [Button(e.choice, ChooseEnding(k), ButtonStyle.primary) for k, e in choices.items()]
        rows: list[Row] = [row]
    else:
        ending = game.content.endings.get(game.run.ending)
        story = f"**{ending.name}**\n{ending.text}" if ending else ""
        paragraphs = [story, words.lines(_souls_saved_text(game), _heirloom_line(game))]
        rows = [_NEXT_BUTTONS, _heirloom_menu(game)]
    return frame.bare_screen(
        turn,
        title(game),
        away_summary.news_text(turn),
        *before,
        *paragraphs,
        away_summary.summary_text_without_death(turn),
        rows=[*rows, frame.GO_TO],
        picture=art.ending(game),
    )


def title(game: Game) -> str:
    digger, souls = words.digger(game), words.count(game.run.souls_saved, "soul")
    if game.run.cause_of_death is Cause.SEALED:
        return f"{digger} has sealed the door on {souls}"
    if game.save.refuge.is_sealed:
        return f"{digger} has fallen, and the door is sealed on {souls}"
    return f"{digger} has fallen and the line has ended"


def _heirloom_line(game: Game) -> str:
    if not (game.save.refuge.is_sealed and game.save.relics.kept):
        return ""
    name = words.name(game.content, game.profile.heirloom)
    return f"Left in the first sealed room, for whoever is next: **{name}**."


def _heirloom_menu(game: Game) -> Menu:
    kept = [*game.save.relics.kept.values()] if game.save.refuge.is_sealed else []
    options = [
        Option(words.name(game.content, key), PassOn(key), icon=key)
        for key in kept
        if key != game.profile.heirloom
    ]
    return Menu("Leave another relic instead…", options)


def _souls_saved_text(game: Game) -> str:
    run, refuge, outside = game.run, game.save.refuge, game.save.village.population
    if not run.souls_saved:
        return "**No souls were saved.** A refuge would have kept some: see `/help refuge`."
    return words.sentences(
        f"**{words.count(run.souls_saved, 'soul')} saved**, of {game.save.village.peak:,} at most,",
        f"after {words.count(run.days_survived, 'day')}.",
        "" if refuge.is_sealed else "They shut the door themselves.",
        f"Below the open door, {refuge.lost:,} died." if refuge.lost else "",
        f"Left outside: {outside:,}." if outside else "Nobody was left outside.",
    )
