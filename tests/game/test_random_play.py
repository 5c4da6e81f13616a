"""Random actions, absences, deaths, pauses and reloads, with the invariants checked after each."""

from collections import Counter
from random import Random

from game.core import Game
from game.grid import WIDTH, tile_set, with_neighbours
from game.lifecycle.loading import load_profile, load_run
from game.lifecycle.manager import GameManager
from game.refusals import Refusal
from game.state.codec import PROFILE, SAVE
from game.state.digger import RUBBLE
from game.state.profile import DIGGERS_LOST, LIFETIME_COUNTERS
from game.systems.digger import records
from game.systems.mine import terrain
from game.systems.stores import survival
from game.units import FOOD, RATION, WATER
from tests.support.conservation import expected_holdings, holdings
from tests.support.edge_saves import early, examples
from tests.support.games import first_game, late, seeds
from tests.support.random_actions import random_absence, random_action

NEVER_FALL = (*LIFETIME_COUNTERS, "generation", "depth_reached")
SURFACE = (1 << WIDTH) - 1


class Player:
    def __init__(self, game, chance):
        self.manager, self.chance = GameManager(game), chance
        self.past_runs = Counter()
        self.met = Counter()

    @property
    def game(self):
        return self.manager.game

    def documents(self):
        return SAVE.dump(self.game.save), PROFILE.dump(self.game.profile)

    def counters(self):
        run = self.game.run
        totals = Counter({name: getattr(run, name) for name in NEVER_FALL})
        lost = [old for old in self.game.save.lineage if old.cause != "retired"]
        totals[DIGGERS_LOST] = len(lost) + run.is_dead
        totals[DIGGERS_LOST] -= run.cause_of_death == "sealed"
        return totals

    def move(self):
        uuid, before = self.game.run.run_uuid, self.counters()
        below = self.game.save.refuge.souls
        self.chance.choices([self.act, self.leave, self.reload], [14, 5, 1])[0]()
        if self.game.run.run_uuid == uuid:
            assert self.counters() >= before
        else:
            self.past_runs += before | Counter(souls_saved=below)
        self.check_totals()
        self.check_stores()

    def act(self):
        game, documents, held = self.game, self.documents(), holdings(self.game)
        life, was_paused = (game.run.run_uuid, game.run.generation), self.is_held()
        world = self.world()
        try:
            result = self.manager.apply(random_action(game, self.chance))
        except Refusal as refusal:
            assert self.documents() == documents
            self.met[refusal.reason] += 1
            return
        if life == (game.run.run_uuid, game.run.generation):
            if days_away := getattr(result, "summary", None):
                held = expected_holdings(held, days_away, game.content)
            assert holdings(game) == expected_holdings(held, game.tally, game.content)
            if was_paused and self.is_held():
                assert self.world() == world

    def is_held(self):
        return not self.manager.is_running and not self.game.is_world_input_blocked

    def world(self):
        save = self.game.save
        return save.world.dug, repr(
            (save.inventory, save.world, save.tasks, save.maw, save.village)
        )

    def leave(self):
        documents, running = self.documents(), self.manager.is_running
        self.manager.catch_up(random_absence(self.chance))
        assert (self.documents() != documents) == running

    def reload(self):
        """Loading also refuses any negative stock, and any figure out of its bounds."""
        self.check_queue()
        self.manager.renew_forecast()
        (run, profile), game = self.documents(), self.game
        save, broken_in_save = load_run(run, game.content, lambda: seeds(0))
        profile, broken_in_profile = load_profile(profile, game.content)
        self.met.update(event.kind for event in game.events)
        self.manager = GameManager(Game(save, profile, game.content))

        assert broken_in_save == broken_in_profile == []
        assert (save, profile, self.game.mods) == (game.save, game.profile, game.mods)

    def check_totals(self):
        totals = self.past_runs + self.counters()
        for name in (*LIFETIME_COUNTERS, DIGGERS_LOST):
            assert records.lifetime_total(self.game, name) == totals[name], name

    def check_stores(self):
        game = self.game
        assert all(amount > 0 for amount in game.save.inventory.values())
        assert game.save.village.population >= 0
        for good in (FOOD, WATER):
            supply = survival.supply(game, good)
            assert min(supply.meter, supply.stored, supply.well) >= 0
            assert supply.meter <= game.rules.supplies.meter * RATION
            assert survival.in_store(supply) <= survival.store_capacity(game, good)

    def check_queue(self):
        """Every task touches a tunnel, is what lies in the ground, and is dug only once."""
        world, tasks = self.game.save.world, self.game.save.tasks
        opened = world.dug & ~world.rubble
        for position, tile in list(zip(tasks.positions, tasks.tiles, strict=True))[:40]:
            here = tile_set([position])
            assert here & (with_neighbours(opened) | SURFACE) & ~opened
            in_ground = RUBBLE if here & world.rubble else terrain.tile_at(self.game, position)
            assert tile == in_ground
            opened |= here


def test_nothing_that_a_player_does_breaks_the_game():
    met = Counter()
    for seed in examples(24):
        player = Player((first_game, early, late)[seed % 3](seed), Random(seed))
        for number in range(250):
            try:
                player.move()
            except Exception as error:
                error.add_note(f"seed {seed}, move {number}")
                raise
        player.reload()
        met += player.met

    assert met.keys() >= {
        *("died", "generation_started", "built", "ritual", "hollow_banked", "grave_recovered"),
        *("tale_answered", "surge", "paused", "dead", "in_the_hollow", "short", "locked"),
    }
