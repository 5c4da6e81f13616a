"""What happens at dawn (the start of each game day) and after each action by the player.

The simulator covers many seconds in one step, which is exact only while no rate changes. So skill
levels, machine crews, refills and the Maw's bite are updated only here, between steps.
"""

from game.core import Game
from game.systems.digger import looks, skills, tutorial
from game.systems.effects import conditions, deals
from game.systems.omens import trials
from game.systems.people import council, scout, tales, village
from game.systems.refuge import door
from game.systems.siege import maw, walls
from game.systems.stores import survival
from game.systems.works import machines


def dawn(game: Game) -> None:
    run = game.run
    game.save.clock.day_seconds = 0
    run.days_survived += 1
    looks.dress_for_the_day(game)
    maw.wake(game)
    trials.turn(game)
    conditions.turn(game)
    maw.align(game)
    for deal, strength in game.mods.at_dawn:
        deals.attempt(game, deal, strength)
    tales.bring_upshots(game)
    door.dawn(game)
    machines.tend(game, refilling=True)
    walls.follow_standing_orders(game)
    maw.refresh_threat_state(game)
    village.judge(game)
    tales.hear(game)
    council.reward_goals(game)
    scout.arrive(game)
    skills.learn(game)
    survival.spill(game)
    souls = game.save.village.population
    run.history.append(
        (run.days_survived, run.depth_reached, run.blocks_mined, souls, run.villager_deaths)
    )


def settle(game: Game) -> None:
    council.reward_goals(game)
    skills.learn(game)
    maw.align(game)
    machines.tend(game, refilling=False)
    survival.spill(game)
    village.notice_relief(game)
    tutorial.finish_if_done(game)
    looks.announce_earned(game)
    maw.refresh_threat_state(game)
