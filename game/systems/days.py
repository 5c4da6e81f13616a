"""What happens at dawn (the start of each game day) and after each action by the player.

The simulator covers many seconds in one step, which is exact only while no rate changes. So skill
levels, machines' crews and fuel, and the monster's (the Maw's) strength are updated here instead.
"""

from game.core import Game
from game.systems.digger import looks, skills, tutorial
from game.systems.effects import conditions, deals
from game.systems.omens import answers
from game.systems.people import elder_goals, tales, village
from game.systems.refuge import door
from game.systems.siege import maw, walls
from game.systems.stores import survival
from game.systems.works import machines


def dawn(game: Game) -> None:
    run = game.run
    game.save.clock.day_seconds = 0
    run.days_survived += 1
    looks.at_dawn(game)  # Effects of what the digger wears.
    maw.at_dawn(game)
    answers.at_dawn(game)  # Omens, which are timed events.
    conditions.at_dawn(game)
    maw.sync_fronts(game)
    for deal, strength in game.mods.at_dawn:
        deals.make_at_dawn(game, deal, strength)
    tales.apply_due_outcomes(game)
    door.at_dawn(game)  # The villagers' underground refuge.
    machines.assign_crews(game, refilling=True)
    walls.follow_standing_orders(game)
    maw.refresh_threat_state(game)
    village.apply_verdict(game)  # Births, or departures.
    tales.open_next_scene(game)
    elder_goals.reward_goals(game)
    skills.apply_level_ups(game)
    survival.spill(game)
    souls = game.save.village.population
    run.history.append(
        (run.days_survived, run.depth_reached, run.blocks_mined, souls, run.villager_deaths)
    )


def after_action(game: Game) -> None:
    elder_goals.reward_goals(game)
    skills.apply_level_ups(game)
    maw.sync_fronts(game)
    machines.assign_crews(game, refilling=False)
    survival.spill(game)
    village.clear_shortages(game)
    tutorial.finish_if_done(game)
    looks.announce_earned(game)
    maw.refresh_threat_state(game)
