"""An effect that is declared and worded, but that no rule reads, would promise and do nothing."""

import re
from dataclasses import fields
from pathlib import Path

import game.systems
from game.content.effects import Switch
from game.content.modifiers import Modifiers


def attributes_read_by_the_rules(owner):
    """Every `x` of an `owner.x` in game/, outside the tables' own models."""
    root = Path(game.systems.__file__).parents[1]
    files = [file for file in root.rglob("*.py") if "content" not in file.relative_to(root).parts]
    source = "\n".join(file.read_text("utf-8") for file in files)
    return set(re.findall(rf"\b{owner}\.(\w+)", source))


def test_every_modifier_is_read_by_a_rule():
    assert not {stat.name for stat in fields(Modifiers)} - attributes_read_by_the_rules("mods")


def test_every_switch_is_read_by_a_rule():
    assert not {switch.name for switch in Switch} - attributes_read_by_the_rules("Switch")
