from discord import app_commands

from game.refusals import Reason
from tests.support import games


def options_with_suggestions(bot):
    return [
        (command.qualified_name, option.name)
        for command in bot.tree.walk_commands()
        if isinstance(command, app_commands.Command)
        for option in command.parameters
        if option.autocomplete
    ]


async def test_every_suggestion_is_accepted_as_the_line_that_was_shown(world, alice):
    """Once a command is pasted or edited, Discord sends that line, and not the id behind it."""
    game, tried = games.late(), []
    for command, option in options_with_suggestions(world.bot):
        await alice.plant(games.clone(game))
        lines = await alice.autocomplete(command, option)
        assert lines, (command, option)
        for line, value in lines.items():
            assert value in (await alice.autocomplete(command, option, line)).values(), line
        for line in lines:
            await alice.command(command, **{option: line})
        tried += lines

    assert any("×" in line for line in tried)
    not_understood = Reason.UNKNOWN, Reason.NO_SUCH_FRONT, Reason.NOT_WALL_MATERIAL
    refusals = [getattr(e.__cause__, "refusal", e.__cause__) for e in world.env.errors]
    assert not [refusal for refusal in refusals if refusal.reason in not_understood]


async def test_a_topic_pasted_by_name_opens_that_topic(alice):
    for line, key in (await alice.autocomplete("help", "topic")).items():
        pasted, picked = [await alice.command("help", topic=topic) for topic in (line, key)]
        assert pasted.embeds[0].title == picked.embeds[0].title
