"""Adds /probe, a slash command that runs whatever a test gives it, to test the bot's plumbing."""

import asyncio

import discord
from discord import app_commands

from bot.interactions import visits
from bot.interactions.reply import Reply, show
from bot.screens.kit.screen import Screen
from game.lifecycle.callings import choose_calling
from game.lifecycle.manager import GameManager
from tests.support.world import World


def seconds_left(turn):
    return turn.unix(turn.game.save.forecast.death_at) - turn.now


def plain(text, *rows, **flags):
    return Screen([discord.Embed(description=text)], rows, **flags)


class ProbedWorld(World):
    def __init__(self, settings):
        @app_commands.command(description="Run the test's script.")
        async def probe(interaction: discord.Interaction):
            await self.script(interaction)

        super().__init__(settings, [probe])

    async def run(self, player, script, **where):
        """Have the player send a command whose handler is `script(interaction)`."""
        self.script = script
        return await player.command("probe", **where)

    async def turn(self, player, action=None, *, tell=True, **where):
        """Run `action` as a command would. Return the `Turn`, or None if it failed."""
        taken = [None]

        async def script(interaction):
            taken[0] = await (
                visits.act(interaction, action, show_news=tell)
                if action
                else visits.look(interaction, show_news=tell)
            )
            await show(interaction, plain("done"))

        self.answer = await self.run(player, script, **where)
        return taken[0]

    async def at_once(self, player, count, step):
        """Start `count` commands, make them wait, then run `step(interaction)` in all together."""
        gate, results = asyncio.Event(), []

        async def script(interaction):
            Reply.to(interaction).close()  # Or simcord would wait for each to defer.
            await self.env.external_wait(gate.wait(), reason="the gate")
            results.append(await step(interaction))
            await show(interaction, plain("done"))

        self.script = script
        for _ in range(count):
            await player.member.slash(player.channel, "probe")
        gate.set()
        await self.env.settle()
        return results

    async def begin(self, player, hours_to_live=None, **settings):
        """Start the player's clock. With `hours_to_live`, idle until just that is left."""

        def start(game):
            choose_calling(game, "miner")
            for name, value in settings.items():
                game.profile.settings.dms[name.removesuffix("_dm")] = value

        turn = await self.turn(player, start)
        if hours_to_live:
            left = turn.game.save.forecast.death_at - turn.game.save.clock.seconds
            await self.turn(player, _idle(left - round(hours_to_live * 3600)))
            turn = await self.turn(player)
        return turn

    async def notices(self, player):
        """Return the kind and the delivery status of each of the player's DMs, oldest first."""
        sql = "SELECT kind, delivery FROM notices WHERE user_id = ? ORDER BY id"
        return await self.rows(sql, player.id)


def _idle(seconds):
    return lambda game: GameManager(game).catch_up(seconds)
