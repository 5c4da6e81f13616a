import gc

from bot.interactions.reply import show
from tests.support.probe import plain


async def test_an_answered_interaction_is_in_no_circle_with_its_parts(probed):
    answered = []

    async def script(interaction):
        await show(interaction, plain("Done"))
        answered.append(interaction)

    await probed.run(probed.player("alice"), script)

    [interaction] = answered
    parts = gc.get_referents(interaction)
    assert not [part for part in gc.get_referents(*parts) if part is interaction]
