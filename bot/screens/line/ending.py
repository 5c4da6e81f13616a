"""The last screen of a line."""

from discord import ButtonStyle

from bot import art
from bot.routes import places
from bot.screens.kit import frame, words
from bot.screens.kit.screen import Button, Screen
from bot.turns.turn import Turn
from game.core import Game
from game.state.run import Cause


def last_screen(turn: Turn[object], *before: str) -> Screen:
    game = turn.game
    return frame.screen(
        turn,
        title(game),
        *before,
        *epilogue(game),
        rows=[
            [
                Button("New run", places.NewRun(), ButtonStyle.success),
                Button("Lineage", places.Lineage()),
            ],
            frame.GO_TO,
        ],
        picture=art.run_card(game),
        home=False,
    )


def title(game: Game) -> str:
    digger, souls = frame.digger(game), words.count(game.run.souls_saved, "soul")
    if game.run.cause_of_death is Cause.SEALED:
        return f"{digger} has sealed the door on {souls}"
    if game.save.refuge.is_sealed:
        return f"{digger} has fallen, and the door is sealed on {souls}"
    return f"{digger} has fallen and the line has ended"


def epilogue(game: Game) -> list[str]:
    ending = game.content.endings.get(game.run.ending)
    return [f"**{ending.name}**\n{ending.text}" if ending else "", _reckoning(game)]


def _reckoning(game: Game) -> str:
    run, refuge, above = game.run, game.save.refuge, game.save.village.population
    if not run.souls_saved:
        return "**No souls were saved.** A refuge would have kept some: see `/help`."
    return words.sentences(
        f"**{words.count(run.souls_saved, 'soul')} saved**, of {game.save.village.peak:,} at most,",
        f"after {words.count(run.days_survived, 'day')}.",
        "" if refuge.is_sealed else "They shut the door themselves.",
        f"Below the open door, {refuge.lost:,} died." if refuge.lost else "",
        f"Left outside: {above:,}." if above else "Nobody was left outside.",
    )
