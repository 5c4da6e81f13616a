"""The tables are checked as they load, and a fault names its file and its entry."""

import shutil

import pytest

from game.content import TABLES, ContentError, load_content
from game.systems.works import building, crafts
from game.units import DAY
from tests.support.games import act, at_peace, away, stock

MITHRIL = 'mithril = { name = "mithril", colour = "#ffffff", value = 10 }\n'
RECIPE = '[mithril]\nname = "mithril"\nseconds = 60\n'
SCENE = """[toll]
name = "A toll"
who = "hob"
text = "Pay."
answers.a = {{ label = "A", text = "Paid.", deal = {{ {wares} }} }}
answers.b = {{ label = "B", text = "Paid.", deal = {{ {wares} }} }}
"""
MILL = '[mill]\nname = "mill"\nblurb = "It grinds."\n'


@pytest.fixture
def load_with(tmp_path):
    """Load a copy of the tables with some lines added to the end of some files."""

    def load(**additions):
        folder = shutil.copytree(TABLES, tmp_path / "tables")
        for table, lines in additions.items():
            with (folder / f"{table}.toml").open("a", encoding="utf-8") as file:
                file.write("\n" + lines)
        return load_content(folder)

    return load


@pytest.mark.parametrize(
    ("additions", "message"),
    [
        ({"buildings": MILL + "cost = { stoen = 1 }"}, "buildings.toml: mill: unknown id 'stoen'"),
        ({"buildings": MILL + "cost = {}\neffects = { luck = 1 }"}, "mill: unknown id 'luck'"),
        ({"buildings": MILL + "cost = {}\ncolor = 1"}, "buildings.toml: mill.color: "),
        ({"buildings": MILL + "cost = { stone = -1 }"}, "buildings.toml: mill.cost.stone: "),
        ({"recipes": RECIPE + "cost = { stone = 0 }"}, "recipes.toml: mithril.cost.stone: "),
        ({"buildings": MILL + "cost = {}\nmakes = { wood = 1 }"}, "mill: a machine needs load"),
        (
            {"buildings": MILL + "cost = {}\nload = { wood = 0 }\nload_seconds = 9\ntank = 1"},
            "buildings.toml: mill.load.wood: ",
        ),
        (
            {"buildings": MILL + 'cost = {}\nneeds = [{ measure = "building", of = "mill" }]'},
            "buildings.toml: mill: it is unreachable",
        ),
        ({"materials": MITHRIL}, "materials.toml: mithril: it has no source"),
        (
            {"materials": MITHRIL, "recipes": RECIPE + "cost = { stone = 1 }"},
            "materials.toml: mithril: it has no use",
        ),
        (
            {"materials": MITHRIL, "recipes": RECIPE + "cost = { mithril = 1 }"},
            "recipes.toml: mithril: it is unreachable",
        ),
        (
            {"tales/road": SCENE.format(wares="costs.gold = 1")},
            "toll: one answer must cost nothing",
        ),
        ({"tales/road": SCENE.format(wares="gives.gold.of_held = 1")}, "toll.a: its figures would"),
        ({"tales/wall": "[wedding]"}, "wall.toml: wedding: another file has this id"),
        ({"perks": "oops = {"}, "perks.toml: "),
    ],
)
def test_a_fault_in_the_tables_names_its_file_and_entry(load_with, additions, message):
    with pytest.raises(ContentError) as fault:
        load_with(**additions)

    assert message in str(fault.value)


def test_adding_a_material_a_recipe_and_a_machine_is_a_table_edit(load_with):
    machine = "load = { mithril = 1 }\nload_seconds = 5400\ntank = 1\nmakes = { clay = 9 }"
    content = load_with(
        materials=MITHRIL,
        recipes=RECIPE + "cost = { stone = 1 }",
        buildings=MILL + "cost = { stone = 1 }\n" + machine,
    )
    game = at_peace(content=content)
    stock(game, stone=2)

    away(game, act(game, crafts.craft, "mithril").seconds)
    act(game, building.build, "mill")
    away(game, 2 * DAY)

    assert game.save.inventory == {"clay": 9}
    assert content.version != load_content().version


def test_a_comment_does_not_change_the_version_of_the_rules(load_with):
    assert load_with(rules="# A note.").version == load_content().version


def test_the_world_is_as_rich_as_promised():
    content = load_content()
    least = {"materials": 28, "discoveries": 12, "buildings": 14 + 5, "tales": 60, "looks": 30}

    assert all(len(getattr(content, table)) >= count for table, count in least.items())
    assert {pick.tier for pick in content.picks.values()} == set(range(len(content.strata)))
