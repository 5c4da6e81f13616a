"""Makes each picture of a run from the game's state, with its captions and its alt text.

A line is a run's family of diggers, and souls are villagers. The Maw is the monster, and a front is
a side that it attacks. The refuge is a shelter from it. A band is a compressed strip of a PNG.
"""

from collections.abc import Sequence
from functools import lru_cache

from bot.art import card, endings, from_save, graves, mine, png, surface
from bot.art.canvas import PLAYER_CACHE_SIZE, Picture
from bot.art.palette import RGB
from bot.art.village import village_scene
from game.core import Game
from game.lifecycle import harrow
from game.lifecycle.lineage import Generation
from game.state.run import Cause
from game.state.siege import Front
from game.systems.siege import walls

# The `Cause`s that end a digger's work without killing them.
_SURVIVOR_CAPTIONS = {Cause.RETIRED: "retired", Cause.SEALED: "behind the door"}
_FATE_CAPTIONS = {
    Cause.MAW_BREACH: "Taken by the Maw",
    Cause.STARVATION_AWAY: "Starved",
    Cause.DEHYDRATION_AWAY: "Died of thirst",
    Cause.STARVATION_DEHYDRATION_AWAY: "No food, no water",
    Cause.SEALED: "Sealed the door",
}


def cross_section(game: Game) -> Picture:
    """Draw the main picture: the village and the Maw above, and the mine below."""
    above, below, run = from_save.surface_scene(game), from_save.mine_scene(game), game.run
    place = f"is {below.digger_depth} m down" if below.digger_at else "is at the surface"
    whereabouts = "has fallen" if run.is_dead else place
    alt = (
        f"The village and its mine on day {run.days_survived}. {run.digger_name} {whereabouts}. "
        + " ".join(map(_describe_front, game.save.maw.fronts))
    )
    if omen := above.omen:
        alt += f" The omen of {omen.name} is {'here' if omen.is_here else 'coming'}."
    if above.omen_reward.souls:
        alt += f" Newcomers are on the road: {above.omen_reward.souls}."
    if above.omen_reward.maw_is_set_back:
        alt += " The Maw has shrunk back."
    if refuge := below.refuge:
        alt += f" The refuge holds {refuge.souls:,}, with room for {refuge.capacity:,}."
    if unopened_rooms := [f"{door.depth} m" for door in below.doors if not door.is_open]:
        alt += f" Sealed doors: {', '.join(unopened_rooms)}."
    if kept := [game.content.relics[key].name for key in game.save.relics.kept.values()]:
        alt += f" Relics: {', '.join(kept)}."
    if above.ready_feat:
        alt += f" The {above.ready_feat} is ready."
    bands = [_surface_band(above), _mine_band(below)]
    return Picture("cross-section.png", png.encode(bands, RGB), alt)


def graveyard(game: Game, generations: Sequence[Generation]) -> Picture:
    plots = [
        graves.Grave(
            name=row.name,
            generation=row.gen,
            epitaph=_epitaph(row),
            appearance=None
            if row.cosmetics is None
            else from_save.appearance_of(game, row.cosmetics, row.gen),
            is_digging=row.living,
            is_retired=row.cause in _SURVIVOR_CAPTIONS,
        )
        for row in generations
    ]
    alt = f"The graveyard by night: {'; '.join(map(_describe_grave, generations))}."
    if dead := game.run.villager_deaths:
        alt += f" Crosses stand for the village's dead: {dead:,}."
    return graves.draw(plots, dead).to_picture("graveyard.png", alt)


# An action seldom changes both halves of the cross-section, so each is cached by itself.
@lru_cache(maxsize=PLAYER_CACHE_SIZE)
def _surface_band(scene: surface.SurfaceScene) -> png.Band:
    return png.double_and_compress(surface.draw(scene).image)


@lru_cache(maxsize=PLAYER_CACHE_SIZE // 3)
def _mine_band(scene: mine.MineScene) -> png.Band:
    return png.double_and_compress(mine.draw(scene).image)


def _describe_front(front: Front) -> str:
    if not front.gate_hp:
        return f"The Maw is through the {front.side} gate."
    blocks = walls.blocks_in(front.layers)
    defence = f"wall of {_counted(blocks, 'block')}" if blocks else "gate"
    doing = "is walking towards" if front.walk_seconds else "is chewing"
    return f"The Maw {doing} the {front.side} {defence}."


def _epitaph(row: Generation) -> str:
    if row.cosmetics is None:  # An old save, whose record of this ancestor is incomplete.
        return "no tally kept"
    return _counted(row.days, "day") + (" so far" if row.living else "")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _describe_grave(row: Generation) -> str:
    fate = _SURVIVOR_CAPTIONS.get(row.cause, "fallen")
    return f"{row.name}, {'living' if row.living else fate}, {_epitaph(row)}"


def run_card(game: Game) -> Picture:
    summary = _run_card_of(game)
    alt = f"Run card of {summary.name}, {summary.subtitle}. {summary.fate}. The run so far: "
    return card.draw(summary).to_picture("run-card.png", f"{alt}{_describe_stats(summary)}.")


def ending(game: Game) -> Picture:
    """Draw how the line ended. An old save that records no ending gets its run card instead."""
    entry = game.content.endings.get(game.run.ending)
    if entry is None:
        return run_card(game)
    scene = endings.EndingScene(
        ending=game.run.ending,
        title=entry.name,
        card=_run_card_of(game),
        village=village_scene(game, from_save.current_appearance(game)),
        saved=game.run.souls_saved,
        outside=game.save.village.population,
    )
    alt = f"{entry.name}. {entry.picture} {scene.card.line_name}: {_describe_stats(scene.card)}."
    return endings.draw(scene).to_picture("ending.png", alt)


def _run_card_of(game: Game) -> card.Card:
    run, village, refuge = game.run, game.save.village, game.save.refuge
    calling = game.content.callings.get(run.death_look.calling if run.death_look else run.calling)
    fate = _FATE_CAPTIONS.get(run.cause_of_death, "Fallen") if run.is_dead else "Still digging"
    eaten = run.cause_of_death is Cause.MAW_BREACH
    if eaten and refuge.is_sealed and refuge.seals_at_breach:
        fate = "Held the gate"  # They died outside, while the villagers sealed themselves in.
    founder = game.save.lineage[0].name if game.save.lineage else ""
    stats = [("days", run.days_survived), ("metres", run.depth_reached)]
    if refuge.souls:
        saved = "souls saved" if run.souls_saved else "in refuge"
        stats += [("peak souls", village.peak), (saved, refuge.souls)]
    else:
        stats += [("tiles", run.blocks_mined), ("peak souls", village.peak)]
    return card.Card(
        name=run.digger_name,
        subtitle=f"{calling.name if calling else 'Digger'} · generation {run.generation}",
        line_name=f"{founder or run.digger_name}'s line",
        fate=fate,
        appearance=from_save.current_appearance(game),
        alive=not run.is_dead,
        eaten=eaten,
        in_refuge=run.cause_of_death is Cause.SEALED,
        sheltered=refuge.souls,
        stats=tuple(stats),
        history=_chart_points(game),
        strata=from_save.strata_of(game.content),
        challenges=tuple(game.content.challenges[key].name for key in run.challenges),
        harrow_code=harrow.code(game),
    )


def _chart_points(game: Game) -> tuple[card.ChartPoint, ...]:
    """Return a point for the start of the run, one for each recorded dawn, and one for now."""
    run, souls_now, refuge = game.run, game.save.village.population, game.save.refuge
    # The refuge's history begins later than the run's, so it is padded at the front.
    sheltered = [0] * (len(run.history) - len(refuge.history)) + refuge.history
    dawns = [
        card.ChartPoint(day, depth, souls, in_refuge)
        for (day, depth, _, souls, _), in_refuge in zip(run.history, sheltered, strict=False)
    ]
    start = card.ChartPoint(0, 0, dawns[0].souls if dawns else souls_now)
    now = card.ChartPoint(run.days_survived + 1, run.depth_reached, souls_now, refuge.souls)
    return (start, *dawns, now)


def _describe_stats(summary: card.Card) -> str:
    return ", ".join(f"{caption} {value:,}" for caption, value in summary.stats)
