from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.art import cross_section, from_save, graveyard, mine, run_card
from bot.art.palette import INKS
from game import grid
from game.lifecycle import callings, carry_on, lineage
from game.state.run import Ancestor, Cause
from game.state.siege import Layer
from game.state.village import Machine
from game.systems.digger import death
from game.systems.mine import digging, mining, terrain
from game.units import DAY, HP

ALT_TEXT_LIMIT = 1024


def yard(game):
    return graveyard(game, lineage.generations(game, -6))


def wall(material, blocks):
    return Layer(material, round(blocks * 100 * HP), 100 * HP)


def with_tiles_swapped(game, board):
    """The picture of a world in which every tile of the board is something else."""
    below, kinds = from_save.mine_scene(game), len(terrain.tile_ids(game.content))
    swapped = board >> below.mine.window.top * grid.WIDTH
    codes = bytes((code + (swapped >> at & 1)) % kinds for at, code in enumerate(below.mine.codes))

    return mine.draw(below._replace(mine=below.mine._replace(codes=codes))).image


@pytest.mark.parametrize("picture_of", [cross_section, run_card, yard])
def test_a_picture_is_a_small_palette_png_that_names_the_digger(game, picture_of):
    picture = picture_of(game)
    image = Image.open(BytesIO(picture.png))

    assert (image.format, image.mode) == ("PNG", "P")
    assert image.width >= 400
    assert len(picture.png) < 40_000
    assert picture.filename.endswith(".png")
    assert game.run.villager_name in picture.alt


def test_the_cross_section_shows_revealed_tiles_and_nothing_of_hidden_ones(game):
    seen = terrain.revealed(game)
    as_it_is = with_tiles_swapped(game, 0)

    assert with_tiles_swapped(game, grid.ALL_TILES ^ seen) == as_it_is
    assert with_tiles_swapped(game, seen) != as_it_is


def test_a_planned_route_gives_away_nothing_of_the_ground(start):
    here, elsewhere, unplanned = start(terrain=1), start(terrain=2), start(terrain=1)
    for game in (here, elsewhere):
        digging.plan(game, tiles=40)

    assert here.save.tasks.tiles != elsewhere.save.tasks.tiles
    assert cross_section(here) == cross_section(elsewhere)
    assert cross_section(here) != cross_section(unplanned)


def test_drawing_changes_nothing_and_leaves_no_trace_on_the_next_picture(game, start):
    before = repr(game.save)
    first = [cross_section(game), run_card(game), yard(game)]
    other = start(terrain=9, challenges=["two_fronts"])
    death.on_player_died(other, Cause.MAW_BREACH)
    for picture_of in (cross_section, run_card, yard):
        picture_of(other)

    assert [cross_section(game), run_card(game), yard(game)] == first
    assert repr(game.save) == before


def test_every_look_shows_on_the_card(game):
    pictures = set()
    for loadout in [{}, *({look.slot: key} for key, look in game.content.looks.items())]:
        game.run.cosmetics_loadout = loadout
        pictures.add(run_card(game).png)

    assert len(pictures) == len(game.content.looks) + 1


def test_every_building_shows_even_when_all_the_others_stand(game):
    landmarks = [calling.landmark for calling in game.content.callings.values()]
    kinds = [kind for kind in game.content.buildings if kind not in landmarks]
    pictures = set()
    for count in range(len(kinds) + 1):
        game.save.machines = {kind: Machine() for kind in kinds[:count]}
        pictures.add(cross_section(game).png)
    for landmark in landmarks:
        game.save.machines = {kind: Machine() for kind in [*kinds, landmark]}
        pictures.add(cross_section(game).png)

    assert len(pictures) == len(game.content.buildings) + 1


def test_walls_show_their_material_and_their_wear(game):
    materials = [key for key, material in game.content.materials.items() if material.wall_hp]
    walls = [*(wall(key, 60) for key in materials), wall(materials[0], 20), wall(materials[0], 1)]
    pictures = set()
    for layer in walls:
        game.save.maw.fronts[0].layers = [layer]
        pictures.add(cross_section(game).png)

    assert len(pictures) == len(walls)


def test_the_maw_is_seen_to_close_in(game):
    front, pictures = game.save.maw.fronts[0], set()
    for quarters in range(5):
        front.walk_seconds = game.rules.maw.first_walk_seconds * quarters // 4
        pictures.add(cross_section(game).png)

    assert len(pictures) == 5


def test_a_bite_too_small_to_see_leaves_both_halves_of_the_picture_to_be_reused(game):
    front = game.save.maw.fronts[0]
    front.walk_seconds, front.layers = 0, [wall("stone", 60)]
    before = {from_save.surface_scene(game), from_save.mine_scene(game)}

    front.layers[0].hp -= HP

    assert {from_save.surface_scene(game), from_save.mine_scene(game)} == before


def test_a_tunnel_at_one_edge_of_the_world_does_not_open_on_to_the_other_edge(game):
    world, west_edge = game.save.world, 20 * grid.WIDTH
    world.digger_at, world.dug = west_edge + 5, grid.tile_set([west_edge])
    alone = cross_section(game).png

    world.dug |= grid.tile_set([west_edge - 1])

    assert cross_section(game).png == alone


def test_a_collapsed_shaft_shows_its_rubble(game):
    digging.trim_queue(game)
    open_shaft = cross_section(game).png
    mining.collapse_tunnel(game)

    assert cross_section(game).png != open_shaft


def test_the_alt_text_tells_of_both_fronts(start):
    game = start(challenges=["two_fronts"])
    east, west = game.save.maw.fronts
    east.walk_seconds, east.layers = 0, [wall("stone", 11.5)]
    west.walk_seconds = 100

    assert cross_section(game).alt.endswith(
        "The Maw is chewing the east wall of 12 blocks. The Maw is walking towards the west gate."
    )


def test_the_fallen_are_drawn_as_they_fell_whatever_the_heir_chooses(game):
    death.on_player_died(game, Cause.STARVATION_AWAY)
    card, grave = run_card(game), yard(game)

    callings.switch_calling(game, "hunter")
    assert run_card(game) == card
    carry_on.continue_as_relative(game)
    assert graveyard(game, lineage.generations(game, 0, 1)) == grave


def test_an_ancestor_with_no_tally_gets_a_plain_stone(game):
    game.save.lineage = [Ancestor(name="Eir", gen=1)]

    assert "Eir, fallen, no tally kept" in yard(game).alt


def test_heirs_in_the_same_clothes_are_different_people(game):
    looks = {from_save.appearance_of(game, game.run.cosmetics_loadout, gen) for gen in range(1, 13)}

    assert len(looks) > 6


def test_a_new_table_entry_is_drawn_without_any_art_of_its_own(game):
    content = game.content
    content = replace(
        content,
        materials={**content.materials, "jade": replace(content.materials["stone"], colour="#0c6")},
        buildings={**content.buildings, "brewery": content.buildings["kiln"]},
        looks={**content.looks, "top_hat": replace(content.looks["cloth_cap"], colour="#000")},
    )
    game.content = content
    pictures = {cross_section(game).png}

    game.save.maw.fronts[0].layers = [wall("jade", 30)]
    pictures.add(cross_section(game).png)
    game.save.machines["brewery"] = Machine()
    pictures.add(cross_section(game).png)
    game.run.cosmetics_loadout["headwear"] = "top_hat"
    pictures.add(cross_section(game).png)

    assert len(pictures) == 4


@settings(
    max_examples=40,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.data())
def test_any_save_can_be_drawn_with_no_hole_in_the_picture(start, data):
    def pick(*options):
        return data.draw(st.sampled_from(options))

    content = start().content
    game = start(challenges=pick([], ["two_fronts"], list(content.challenges)))
    save, run = game.save, game.run
    corners = (0, grid.WIDTH - 1, grid.TILES - grid.WIDTH, grid.TILES - 1)
    save.world.digger_at = pick(None, *corners, grid.STRATUM_TILES + 5)
    save.world.dug = pick(0, grid.ALL_TILES, grid.tile_set(corners))
    save.clock.day_seconds = pick(0, DAY // 2, DAY * 2 // 3, DAY)
    save.hands.live_seconds = data.draw(st.integers(0, 10**6))
    save.village.population = save.village.peak = pick(0, 1, 10**6)
    run.days_survived = run.blocks_mined = run.villager_deaths = pick(0, 1, 10**9)
    run.depth_reached = pick(0, grid.DEPTH - 1)
    run.villager_name = pick("", "W" * 32, "שלום")
    run.generation = pick(1, 2, 3, 4, 500)
    save.lineage = [Ancestor(name="M" * 32, gen=gen) for gen in range(1, run.generation)]
    for front in save.maw.fronts:
        front.walk_seconds, front.gate_hp = pick(0, 1, 10**9), pick(0, 1, front.gate_hp)
        layers = [wall(pick("dirt", "steel"), pick(0.001, 1, 5000)) for _ in range(pick(0, 1, 3))]
        front.layers = layers * pick(1, 100)
    if cause := pick(*Cause):
        death.on_player_died(game, cause)

    for picture in (cross_section(game), run_card(game), yard(game)):
        _, highest_ink = Image.open(BytesIO(picture.png)).getextrema()
        assert highest_ink < len(INKS)
        assert len(picture.alt) <= ALT_TEXT_LIMIT
