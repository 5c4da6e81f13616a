import re
from pathlib import Path

from discord import app_commands

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"


async def test_the_manual_lists_every_command_with_its_options_and_choices(world):
    rows = re.findall(r"^\| `/([\w ]+)` \|(.*?)\|(.*)\|$", PAGE.read_text("utf-8"), re.MULTILINE)
    commands = {
        command.qualified_name: command.parameters
        for command in world.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }

    assert {name: re.findall(r"`(\w+)`", options) for name, options, _ in rows} == {
        name: [option.display_name for option in options] for name, options in commands.items()
    }
    for name, _, does in rows:
        assert not any(option.required for option in commands[name])
        assert all(f"`{c.value}`" in does for option in commands[name] for c in option.choices)
