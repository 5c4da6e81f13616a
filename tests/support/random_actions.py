"""Picks random game actions with random arguments, valid or not, for fuzz tests."""

from functools import partial

from game import routine
from game.content.progression import Slot
from game.lifecycle import callings, carry_on, ending, handing_on, hollow, manager, new_run
from game.systems.digger import feats, gathering, graves, looks, skills, tutorial
from game.systems.mine import digging, ritual, rooms
from game.systems.people import tales
from game.systems.refuge import door, halls
from game.systems.siege import walls
from game.systems.works import building, crafts
from tests.support.games import seeds


def random_action(game, rng):
    """Return one action, as a function of the game. Many will be refused."""
    content = game.content

    def some(options):
        return "nonsense" if rng.random() < 0.03 else rng.choice(list(options))

    def maybe(value):
        return rng.choice([None, value])

    def count(maximum):
        return rng.choice([None, None, 1, rng.randint(1, maximum), rng.choice([0, -1, 2**53])])

    goal = some(rng.choice([digging.goals_in_reach(game), content.materials]))
    block = some(key for key, material in content.materials.items() if material.wall_hp)
    machine = some(game.save.machines or content.buildings)
    calling, yes = some([*content.callings, "none"]), rng.random() < 0.7
    challenges = rng.sample(list(content.challenges), rng.randrange(3))
    options = [  # the weight, the action and its arguments
        (4, routine.work),
        (1.5, routine.brace),
        (6, digging.dig, maybe(goal), count(40), count(9)),
        (2, digging.plan, maybe(goal), count(400)),
        (1, digging.trim_queue, count(100)),
        (4, gathering.gather, maybe(some(content.forage)), count(9)),
        (4, walls.raise_wall, maybe(block), count(60), maybe(some(["east", "west"]))),
        (1, walls.set_standing_orders, maybe([block]), count(100)),
        (3, crafts.craft, some(rng.choice([content.recipes, ["stone_pick"]])), count(20)),
        (4, building.build, some(list(content.buildings)[: rng.choice([4, 99])])),
        (1, building.refill, maybe(machine)),
        (1, partial(building.switch, on=yes), machine),
        (2, tales.answer, some(tales.open_answers(game) or content.answers)),
        (2, feats.perform),
        (1, skills.choose_perk, some(skills.open_perks(game) or content.perks)),
        (1, looks.wear, some(content.looks)),
        (0.3, looks.take_off, rng.choice(list(Slot))),
        (1, graves.recover),
        (2, halls.cut),
        (1.5, partial(door.set_sending, on=yes)),
        (0.5, partial(door.set_seals_at_breach, on=yes)),
        (0.3, ending.seal),
        (1.5, handing_on.hand_on, maybe(calling)),
        (2, rooms.open_room, rooms.openable_room(game) or some(content.rooms)),
        (2, rooms.keep, some(game.profile.relics_found or content.relics)),
        (1, ritual.perform),
        (1, hollow.enter),
        (15 if game.is_world_input_blocked else 0.3, hollow.descend, some(content.doors)),
        (8 if game.is_world_input_blocked else 0.3, hollow.resolve_expedition),
        (0.7, manager.pause_game),
        (12 if game.save.clock.is_paused else 0.3, manager.resume_game),
        (0.3, tutorial.skip),
        (8 if game.run.tutorial_clock_frozen else 0.3, callings.choose_calling, calling),
        (4 if game.run.is_dead else 0.3, callings.switch_calling, calling),
        (
            25 if game.run.is_dead else 0.3,
            partial(carry_on.continue_as_relative, queue_tutorial=yes),
            maybe(calling),
        ),
        (
            4 if game.run.is_dead else 0.15,
            new_run.reset_for_new_run,
            seeds(rng.randrange(2**30)),
            calling,
            challenges,
            7 if rng.random() < 0.1 else None,
        ),
    ]
    [(_, action, *arguments)] = rng.choices(options, [option[0] for option in options])
    return lambda game: action(game, *arguments)


def random_absence(rng):
    return rng.choice([1, 59, 3_600, 8 * 3_600, 8 * 3_600, rng.randrange(400_000)])
