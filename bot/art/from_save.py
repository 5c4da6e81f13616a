"""Reads a game into scenes: hashable descriptions of what to draw, which are also cache keys.

An ink is a palette index, and its step is its brightness. A stratum is a layer of rock.
"""

from functools import cache, lru_cache

from bot.art import icons
from bot.art.canvas import PLAYER_CACHE_SIZE
from bot.art.landscape import DOOM, sky_at
from bot.art.mine import Door, MineScene
from bot.art.mine_window import ROWS, MineTiles, StratumStyle, Window
from bot.art.omens import OmenReward, OmenSign, omen_style
from bot.art.palette import INKS, STEPS, Ink, at_step, nearest_ink, shade
from bot.art.refuge import RefugeFill
from bot.art.siege import front_scene
from bot.art.sprites import Appearance, WornItem
from bot.art.surface import ONE_FRONT, TWO_FRONTS, SurfaceScene
from bot.art.tiles import Rock
from bot.art.village import village_scene
from game import grid
from game.content import Content
from game.content.progression import Slot
from game.core import Game
from game.idle.status import run_status
from game.seeded_random import between, one_of
from game.state.run import Loadout
from game.systems.digger import feats, hand_work
from game.systems.mine import rooms, terrain
from game.systems.omens import answers
from game.systems.refuge import halls
from game.units import DAY, ceil_div

_SKIN_TONES = ("skin4", "skin5", "skin6", "skin7")
_HAIR_TONES = ("slate2", "soil2", "wood3", "wood5", "rust4", "fire4", "gold6")
_OMEN_REWARD_DAYS = 4  # The game days for which the reward of an omen is drawn.


def surface_scene(game: Game) -> SurfaceScene:
    save, is_dead = game.save, game.run.is_dead
    appearance, position = current_appearance(game), _digger_position(game)
    omen, village = _omen_sign(game), village_scene(game, appearance)
    ready_feat = feats.of_digger(game) if feats.is_ready(game) and not is_dead else None
    style = omen_style(omen.id) if omen and omen.is_here else None
    sky = style.sky if style else sky_at(save.clock.day_seconds / DAY, hand_work.weather_id(game))
    skin_ramp, reward = style.maw_skin_ramp if style else "", _omen_reward(game)
    layouts = TWO_FRONTS if len(save.maw.fronts) > 1 else ONE_FRONT
    fronts = tuple(
        front_scene(game, layout, front, skin_ramp, maw_is_shrunk=reward.maw_is_set_back)
        for layout, front in zip(layouts, save.maw.fronts, strict=False)
    )
    return SurfaceScene(
        day=game.run.days_survived,
        status=_status_text(game),
        sky=DOOM if is_dead else sky,
        village=village,
        rocks=save.hands.rocks,
        fronts=fronts,
        digger=None if is_dead or position or village.heir else appearance,
        has_gap=Window.around(position).has_gap,
        omen=omen,
        omen_reward=reward,
        ready_feat=game.content.feats[ready_feat].name if ready_feat else "",
    )


def mine_scene(game: Game) -> MineScene:
    content, relics, position = game.content, game.save.relics, _digger_position(game)
    refuge = RefugeFill(game.save.refuge.souls, halls.capacity(game))
    return MineScene(
        mine=_mine_tiles(game, Window.around(position)),
        digger_at=position,
        appearance=current_appearance(game),
        alive=not game.run.is_dead,
        max_depth=game.run.depth_reached,
        doors=tuple(
            Door(rooms.depth(content, key), key in relics.offers)
            for key in content.rooms
            if rooms.is_reached(game, key)
        ),
        relics=tuple(icons.shape_and_colour(content, key) for key in relics.kept.values()),
        refuge=refuge if halls.begun(game) else None,
    )


def _omen_sign(game: Game) -> OmenSign | None:
    omen = game.save.omens.current
    if omen is None or game.run.is_dead:
        return None
    return OmenSign(omen.id, game.content.omens[omen.id].name, answers.has_begun(game, omen))


def _omen_reward(game: Game) -> OmenReward:
    met = game.save.omens.met
    if not met or game.run.is_dead:
        return OmenReward()
    days_since_end = game.run.days_survived - met[-1].day - game.rules.omens.days
    if days_since_end >= _OMEN_REWARD_DAYS:
        return OmenReward()
    return OmenReward(met[-1].souls, met[-1].setback_seconds > 0)


def current_appearance(game: Game) -> Appearance:
    """Return the digger's appearance. A dead digger keeps what they wore when they died."""
    run = game.run
    worn = run.death_look.cosmetics if run.death_look else run.cosmetics_loadout
    return appearance_of(game, worn, run.generation)


def appearance_of(game: Game, loadout: Loadout, generation: int) -> Appearance:
    seed_key = f"{game.save.appearance_seed}:{generation}"
    return _appearance(game.content, tuple(loadout.values()), seed_key)


@cache
def strata_of(content: Content) -> tuple[StratumStyle, ...]:
    strata = []
    for key, stratum in content.strata.items():
        colour = nearest_ink(stratum.colour)
        step = max(3, _plain_rock_ink(stratum.colour) % STEPS)
        commonest = Rock(max(stratum.mix, key=stratum.mix.__getitem__), at_step(colour, step))
        strata.append(StratumStyle(key, stratum.name, colour, commonest))
    return tuple(strata)


@lru_cache(maxsize=PLAYER_CACHE_SIZE)
def _appearance(content: Content, worn_ids: tuple[str, ...], seed_key: str) -> Appearance:
    skin = INKS[one_of(0, f"skin:{seed_key}", _SKIN_TONES)]
    worn = []
    for key in worn_ids:
        item = content.looks[key]
        colour = nearest_ink(item.colour)
        if item.slot is Slot.FORM:
            skin = colour
        elif item.slot is Slot.HAIR and not item.unlocked_by:  # The starting hair.
            colour = INKS[one_of(0, f"hair:{seed_key}", _HAIR_TONES)]
        elif item.slot in (Slot.HAIR, Slot.BEARD):
            # Unlocked hair keeps its hue, so that other players can recognise it.
            colour = shade(colour, between(0, f"hair:{seed_key}", -1, 0))
        worn.append(WornItem(item.slot, key, colour))
    return Appearance(skin, tuple(worn))


def _status_text(game: Game) -> str:
    if game.run.is_dead:
        return "fallen"
    if game.is_world_input_blocked:
        return "away"  # The digger is on an expedition.
    return "paused" if game.save.clock.is_paused else run_status(game).value


def _digger_position(game: Game) -> tuple[int, int] | None:
    position = game.save.world.digger_at
    return None if position is None else grid.coordinates(position)


def _mine_tiles(game: Game, window: Window) -> MineTiles:
    world = game.save.world
    start, end = window.top * grid.WIDTH, (window.top + ROWS) * grid.WIDTH
    strata = range(start // grid.STRATUM_TILES, ceil_div(end, grid.STRATUM_TILES))
    ground = b"".join(terrain.stratum_tiles(game, stratum) for stratum in strata)
    return MineTiles(
        window,
        strata=strata_of(game.content),
        codes=ground[start % grid.STRATUM_TILES :][: end - start],
        rocks=_rocks_by_code(game.content),
        # The sky counts as dug, so that the top of the shaft is drawn open.
        dug=window.flags(world.dug ^ world.rubble, with_sky=True),
        rubble=window.flags(world.rubble),
        revealed=window.flags(terrain.revealed(game)),
        planned=window.flags_at(game.save.tasks.positions),
    )


def _plain_rock_ink(colour: str) -> Ink:
    """Return the nearest ink, but no lighter than step 5, so that ore stands out against it."""
    ink = nearest_ink(colour)
    return min(ink, at_step(ink, 5))


@cache
def _rocks_by_code(content: Content) -> tuple[Rock, ...]:
    plain = {key for stratum in content.strata.values() for key in stratum.mix}
    finds = content.discoveries
    rocks = {key: Rock("pocket", nearest_ink(finds[key].colour)) for key in finds}
    for key, material in content.materials.items():
        to_ink = _plain_rock_ink if key in plain else nearest_ink
        rocks[key] = Rock(key, to_ink(material.colour))
    return tuple(rocks[key] for key in terrain.tile_ids(content))
