"""The pictures of a whole line: its run card, and its ending."""

from itertools import chain, repeat

from bot.art import card, endings, survey
from bot.art.canvas import Picture
from game.core import Game
from game.lifecycle import harrow
from game.state.run import Cause

_FATES = {
    Cause.MAW_BREACH: "Taken by the Maw",
    Cause.STARVATION_AWAY: "Starved",
    Cause.DEHYDRATION_AWAY: "Died of thirst",
    Cause.STARVATION_DEHYDRATION_AWAY: "No food, no water",
    Cause.SEALED: "Sealed the door",
}


def run_card(game: Game) -> Picture:
    shown = _card(game)
    alt = f"Run card of {shown.name}, {shown.standing}. {shown.fate}. The run so far: "
    return card.draw(shown).picture("run-card.png", f"{alt}{_in_words(shown)}.")


def ending(game: Game) -> Picture:
    """A line that ended before there were endings has its run card."""
    entry = game.content.endings.get(game.run.ending)
    if entry is None:
        return run_card(game)
    finale = endings.Finale(
        ending=game.run.ending,
        title=entry.name,
        card=_card(game),
        village=survey.village_of(game),
        saved=game.run.souls_saved,
        outside=game.save.village.population,
    )
    alt = f"{entry.name}. {entry.picture} {finale.card.line}: {_in_words(finale.card)}."
    return endings.draw(finale).picture("ending.png", alt)


def _card(game: Game) -> card.Card:
    run, village, refuge = game.run, game.save.village, game.save.refuge
    calling = game.content.callings.get(run.death_look.calling if run.death_look else run.calling)
    fate = _FATES.get(run.cause_of_death, "Fallen") if run.is_dead else "Still digging"
    founder = game.save.lineage[0].name if game.save.lineage else ""
    figures = [("days", run.days_survived), ("metres", run.depth_reached)]
    if refuge.souls:
        saved = "souls saved" if run.souls_saved else "in refuge"
        figures += [("peak souls", village.peak), (saved, refuge.souls)]
    else:
        figures += [("tiles", run.blocks_mined), ("peak souls", village.peak)]
    return card.Card(
        name=run.digger_name,
        standing=f"{calling.name if calling else 'Digger'} · generation {run.generation}",
        line=f"{founder or run.digger_name}'s line",
        fate="Held the gate"
        if refuge.is_sealed and refuge.seals_at_breach and _ate(game)
        else fate,
        look=survey.present_look(game),
        alive=not run.is_dead,
        eaten=_ate(game),
        went_in=run.cause_of_death is Cause.SEALED,
        below=refuge.souls,
        figures=tuple(figures),
        history=_history(game),
        strata=survey.strata_of(game.content),
        challenges=tuple(game.content.challenges[key].name for key in run.challenges),
        harrow=harrow.code(game),
    )


def _ate(game: Game) -> bool:
    return game.run.cause_of_death is Cause.MAW_BREACH


def _history(game: Game) -> tuple[card.Day, ...]:
    run, souls, refuge = game.run, game.save.village.population, game.save.refuge
    below = chain(repeat(0, len(run.history) - len(refuge.history)), refuge.history)
    return (
        card.Day(0, 0, run.history[0][3] if run.history else souls),
        *(card.Day(row[0], row[1], row[3], n) for row, n in zip(run.history, below, strict=False)),
        card.Day(run.days_survived + 1, run.depth_reached, souls, refuge.souls),
    )


def _in_words(shown: card.Card) -> str:
    return ", ".join(f"{caption} {value:,}" for caption, value in shown.figures)
