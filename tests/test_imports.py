import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from io import BytesIO
from pathlib import Path

import grimp
import pytest
from packaging.requirements import Requirement
from PIL import Image

from db import compression


def test_no_module_imports_itself_by_any_way_even_for_types():
    graph = grimp.build_graph("balance", "bot", "cogs", "db", "game", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}

    assert len(list(TopologicalSorter(imports).static_order())) == len(graph.modules) > 100


def test_it_runs_without_the_packages_that_only_add_speed():
    script = """
import sys
sys.modules.update(isal=None, orjson=None, uvloop=None)
import bot.cli.process, bot.demo.page.server
from PIL import Image
from bot.art import png
from db import compression
assert compression.unpack(bytes.fromhex(sys.argv[1])) == compression.unpack(compression.pack(b"{}"))
sys.stdout.buffer.write(png.encode([png.double_and_compress(Image.new("L", (3, 2), 7))], b""))
"""
    drawn = subprocess.check_output([sys.executable, "-c", script, compression.pack(b"{}").hex()])
    assert Image.open(BytesIO(drawn)).tobytes() == bytes([7]) * 24


@pytest.mark.parametrize(
    ("python", "machine", "wanted"),
    [
        ("3.11", "x86_64", {"isal", "orjson", "uvloop"}),
        ("3.15", "x86_64", {"isal", "uvloop"}),
        ("3.11", "armv7l", set()),
    ],
)
def test_what_only_adds_speed_is_asked_for_only_where_it_has_a_wheel(python, machine, wanted):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    host = {"python_version": python, "platform_machine": machine, "sys_platform": "linux"}
    required = map(Requirement, project["dependencies"])

    names = {each.name for each in required if not each.marker or each.marker.evaluate(host)}

    assert names & {"isal", "orjson", "uvloop"} == wanted
