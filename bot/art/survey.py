"""Reading a save into what there is to draw."""

from functools import cache, lru_cache

from bot.art import icons
from bot.art.canvas import RECENT_PLAYERS
from bot.art.depths import Depths, Door
from bot.art.figure import Look, Worn
from bot.art.omens import Portent, mood
from bot.art.palette import INKS, STEPS, Ink, nearest, shade, toned
from bot.art.refuge import Shelter
from bot.art.siege import Field, Front
from bot.art.sky import DOOM, sky_at
from bot.art.surface import ONE_FRONT, TWO_FRONTS, Scene
from bot.art.tiles import Rock
from bot.art.underground import ROWS, Mine, Stratum, Window
from bot.art.village import Village
from game import grid
from game.content import Content
from game.content.line import Slot
from game.core import Game
from game.draws import between, one_of
from game.idle.plight import plight
from game.state import sections
from game.state.run import Loadout
from game.systems.digger import feats, hands
from game.systems.mine import rooms, terrain
from game.systems.omens import trials
from game.systems.refuge import halls
from game.units import DAY, HP, ceil_div

_SKIN_TONES = ("skin4", "skin5", "skin6", "skin7")
_HAIR_TONES = ("slate2", "soil2", "wood3", "wood5", "rust4", "fire4", "gold6")


def scene_of(game: Game) -> Scene:
    save, dead = game.save, game.run.is_dead
    portent, village, digger = portent_of(game), village_of(game), _digger(game)
    feat = feats.own(game) if feats.is_ready(game) and not dead else None
    look = mood(portent.id) if portent and portent.is_here else None
    sky = look.sky if look else sky_at(save.clock.day_seconds / DAY, hands.weather_id(game))
    fields = zip(
        TWO_FRONTS if len(save.maw.fronts) > 1 else ONE_FRONT, save.maw.fronts, strict=False
    )
    return Scene(
        day=game.run.days_survived,
        status=_status(game),
        sky=DOOM if dead else sky,
        village=village,
        rocks=save.hands.rocks,
        fronts=tuple(_front(game, *each, look.hide if look else "") for each in fields),
        digger=None if dead or digger or village.heir else present_look(game),
        is_torn=Window.around(digger).is_torn,
        portent=portent,
        feat=game.content.feats[feat].name if feat else "",
    )


def depths_of(game: Game) -> Depths:
    content, relics, digger = game.content, game.save.relics, _digger(game)
    return Depths(
        mine=_mine(game, Window.around(digger)),
        digger=digger,
        look=present_look(game),
        alive=not game.run.is_dead,
        deepest=game.run.depth_reached,
        doors=tuple(
            Door(rooms.depth(content, key), key in relics.offers)
            for key in content.rooms
            if rooms.is_reached(game, key)
        ),
        relics=tuple(icons.look_of(content, key) for key in relics.kept.values()),
        shelter=Shelter(game.save.refuge.souls, halls.room(game)) if halls.begun(game) else None,
    )


def portent_of(game: Game) -> Portent | None:
    trial = game.save.omens.trial
    if trial is None or game.run.is_dead:
        return None
    return Portent(trial.id, game.content.omens[trial.id].name, trials.has_begun(game, trial))


def present_look(game: Game) -> Look:
    """A fallen digger keeps the look that they fell in, whatever the heir has chosen since."""
    run = game.run
    worn = run.death_look.cosmetics if run.death_look else run.cosmetics_loadout
    return look_of(game, worn, run.generation)


def look_of(game: Game, loadout: Loadout, generation: int) -> Look:
    return _look(game.content, tuple(loadout.values()), f"{game.save.appearance_seed}:{generation}")


@cache
def strata_of(content: Content) -> tuple[Stratum, ...]:
    strata = []
    for key, stratum in content.strata.items():
        commonest, colour = max(stratum.mix, key=stratum.mix.__getitem__), nearest(stratum.colour)
        step = max(3, _muted(stratum.colour) % STEPS)
        strata.append(Stratum(key, stratum.name, colour, Rock(commonest, toned(colour, step))))
    return tuple(strata)


@lru_cache(maxsize=RECENT_PLAYERS)
def _look(content: Content, items: tuple[str, ...], person: str) -> Look:
    skin = INKS[one_of(0, f"skin:{person}", _SKIN_TONES)]
    worn = []
    for key in items:
        item = content.looks[key]
        colour = nearest(item.colour)
        if item.slot is Slot.FORM:
            skin = colour
        elif item.slot is Slot.HAIR and not item.deed:
            colour = INKS[one_of(0, f"hair:{person}", _HAIR_TONES)]
        elif item.slot in (Slot.HAIR, Slot.BEARD):
            # Hair that was earned keeps its hue, so that other players know it.
            colour = shade(colour, between(0, f"hair:{person}", -1, 0))
        worn.append(Worn(item.slot, key, colour))
    return Look(skin, tuple(worn))


def _status(game: Game) -> str:
    if game.run.is_dead:
        return "fallen"
    if game.is_world_input_blocked:
        return "away"
    return "paused" if game.save.clock.is_paused else plight(game).value


def village_of(game: Game) -> Village:
    landmarks = {calling.landmark for calling in game.content.callings.values()}
    machines = game.save.machines
    is_new_heir = game.save.lineage and game.save.world.digger_at is None
    return Village.of(
        counts={kind: built.count for kind, built in machines.items() if kind not in landmarks},
        landmark=next((kind for kind in machines if kind in landmarks), None),
        souls=game.save.village.population,
        fallen=len(game.save.lineage) + game.run.is_dead,
        deaths=game.run.villager_deaths,
        appearance_seed=game.save.appearance_seed,
        heir=present_look(game) if is_new_heir and not game.run.is_dead else None,
        has_tale=bool(game.save.council.request) and not game.run.is_dead,
    )


def _front(game: Game, field: Field, front: sections.Front, hide: str) -> Front:
    materials = game.content.materials
    return Front.of(
        field,
        layers=[(wall.material, wall.hp / wall.block_hp) for wall in front.layers],
        colour_of=lambda material: nearest(materials[material].colour),
        walk_left=min(1, front.walk_seconds / max(1, game.rules.maw.first_walk_seconds)),
        gate=front.gate_hp / (game.rules.walls.gate_hp * HP),
        hide=hide,
    )


def _digger(game: Game) -> tuple[int, int] | None:
    position = game.save.world.digger_at
    return None if position is None else grid.coordinates(position)


def _mine(game: Game, window: Window) -> Mine:
    world = game.save.world
    start, end = window.top * grid.WIDTH, (window.top + ROWS) * grid.WIDTH
    strata = range(start // grid.STRATUM_TILES, ceil_div(end, grid.STRATUM_TILES))
    ground = b"".join(terrain.layer(game, stratum) for stratum in strata)
    return Mine(
        window,
        strata=strata_of(game.content),
        codes=ground[start % grid.STRATUM_TILES :][: end - start],
        rocks=_rocks(game.content),
        # The sky counts as dug, so that the shaft opens on to it.
        dug=window.flags(world.dug ^ world.rubble, with_sky=True),
        rubble=window.flags(world.rubble),
        revealed=window.flags(terrain.revealed(game)),
        planned=window.flags_at(game.save.tasks.positions),
    )


def _muted(colour: str) -> Ink:
    """Plain rock stays in the darker half of its ramp, so that ore and the digger stand out."""
    ink = nearest(colour)
    return min(ink, toned(ink, 5))


@cache
def _rocks(content: Content) -> tuple[Rock, ...]:
    plain = {key for stratum in content.strata.values() for key in stratum.mix}
    rocks = {key: Rock("pocket", nearest(find.colour)) for key, find in content.discoveries.items()}
    for key, material in content.materials.items():
        rocks[key] = Rock(key, (_muted if key in plain else nearest)(material.colour))
    return tuple(rocks[key] for key in terrain.tile_ids(content))
