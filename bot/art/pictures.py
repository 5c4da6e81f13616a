"""Each picture from a game, with the words that go on it and the alt text that stands for it."""

from collections.abc import Sequence

from bot.art import card, graves, section, survey
from bot.art.canvas import Picture
from game.core import Game
from game.lifecycle import harrow
from game.lifecycle.lineage import Generation
from game.state.run import Cause
from game.state.sections import Front
from game.systems.siege import walls

_FATES = {
    Cause.MAW_BREACH: "Taken by the Maw",
    Cause.STARVATION_AWAY: "Starved",
    Cause.DEHYDRATION_AWAY: "Died of thirst",
    Cause.STARVATION_DEHYDRATION_AWAY: "No food, no water",
    Cause.SEALED: "Sealed the door",
}
_UNBURIED = {Cause.RETIRED: "retired", Cause.SEALED: "behind the door"}


def cross_section(game: Game) -> Picture:
    scene, run = survey.scene_of(game), game.run
    place = f"is {scene.mine.level} m down" if scene.mine.digger else "is at the surface"
    whereabouts = "has fallen" if run.is_dead else place
    alt = (
        f"The village and its mine on day {run.days_survived}. {run.digger_name} {whereabouts}. "
        + " ".join(map(_front_in_words, game.save.maw.fronts))
    )
    if portent := scene.portent:
        alt += f" The omen of {portent.name} is {'here' if portent.is_here else 'coming'}."
    return section.draw(scene).picture("cross-section.png", alt)


def run_card(game: Game) -> Picture:
    run, village = game.run, game.save.village
    calling = game.content.callings.get(run.death_look.calling if run.death_look else run.calling)
    shown = card.Card(
        name=game.run.digger_name,
        standing=f"{calling.name if calling else 'Digger'} · generation {run.generation}",
        fate=_FATES.get(run.cause_of_death, "Fallen") if run.is_dead else "Still digging",
        look=survey.present_look(game),
        alive=not run.is_dead,
        eaten=run.cause_of_death is Cause.MAW_BREACH,
        figures=(
            ("days", run.days_survived),
            ("metres", run.depth_reached),
            ("tiles", run.blocks_mined),
            ("souls saved", run.souls_saved) if run.souls_saved else ("peak souls", village.peak),
        ),
        history=(
            card.Day(0, 0, run.history[0][3] if run.history else village.population),
            *(card.Day(day, depth, souls) for day, depth, _, souls, _ in run.history),
            card.Day(run.days_survived + 1, run.depth_reached, village.population),
        ),
        strata=survey.strata_of(game.content),
        challenges=tuple(game.content.challenges[key].name for key in run.challenges),
        harrow=harrow.code(game),
    )
    figures = ", ".join(f"{caption} {value:,}" for caption, value in shown.figures)
    alt = f"Run card of {shown.name}, {shown.standing}. {shown.fate}. The run so far: {figures}."
    return card.draw(shown).picture("run-card.png", alt)


def graveyard(game: Game, rows: Sequence[Generation]) -> Picture:
    plots = [
        graves.Grave(
            row.name,
            row.gen,
            _epitaph(row),
            None if row.cosmetics is None else survey.look_of(game, row.cosmetics, row.gen),
            row.living,
            row.cause in _UNBURIED,
        )
        for row in rows
    ]
    alt = f"The graveyard by night: {'; '.join(map(_grave_in_words, rows))}."
    if dead := game.run.villager_deaths:
        alt += f" Crosses stand for the village's dead: {dead:,}."
    return graves.draw(plots, dead).picture("graveyard.png", alt)


def _front_in_words(front: Front) -> str:
    if not front.gate_hp:
        return f"The Maw is through the {front.side} gate."
    blocks = walls.blocks_in(front.layers)
    defence = f"wall of {_counted(blocks, 'block')}" if blocks else "gate"
    doing = "is walking towards" if front.walk_seconds else "is chewing"
    return f"The Maw {doing} the {front.side} {defence}."


def _epitaph(row: Generation) -> str:
    if row.cosmetics is None:
        return "no tally kept"
    return _counted(row.days, "day") + " so far" * row.living


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _grave_in_words(row: Generation) -> str:
    gone = _UNBURIED.get(row.cause, "fallen")
    return f"{row.name}, {'living' if row.living else gone}, {_epitaph(row)}"
