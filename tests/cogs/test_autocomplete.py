from discord import app_commands

from game.refusals import Reason
from tests.support import games


async def test_a_pasted_suggestion_does_what_the_picked_one_does(world, alice):
    """Discord then sends the line that the player saw, and not the id behind it."""
    offered = [
        (command.qualified_name, option.name)
        for command in world.bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for option in command.parameters
        if option.autocomplete
    ]
    assert offered
    for command, option in offered:
        await alice.plant(games.started(calling="miner"))
        lines = await alice.autocomplete(command, option)
        for line in {next(iter(lines)), [*lines][-1]}:
            assert lines[line] in (await alice.autocomplete(command, option, line)).values()
            await alice.command(command, **{option: line})

    reasons = {error.__cause__.reason for error in world.env.errors}
    assert Reason.UNKNOWN not in reasons
