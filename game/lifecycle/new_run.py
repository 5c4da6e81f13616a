"""Starts a run, either in a new `Game` or in place of a game's current run.

The digger is the player's character, a calling is their class, and a challenge is a handicap.
"""

from collections.abc import Sequence

from game.content import Content
from game.core import Game
from game.lifecycle import callings, harrow
from game.lookup import resolve
from game.seeded_random import draw
from game.state.digger import Guide, Hands, Hollow, Tasks, Training, World
from game.state.profile import Profile
from game.state.run import Cause, Run
from game.state.save import Clock, Forecast, NewRunInputs, Save, Seeds
from game.state.siege import Maw, Side, StandingOrders
from game.state.summary import Summary
from game.state.village import Council, Supply, Survival, Village
from game.systems.digger import heirs, looks, records, skills
from game.systems.siege import maw
from game.units import RATION


def fresh_save(content: Content, inputs: NewRunInputs) -> Save:
    """Return a save with starting values. Its clock is frozen until a calling is chosen."""
    rules = content.rules
    meter, souls = rules.supplies.starter_meter * RATION, rules.village.starter_souls
    return Save(
        seeds=Seeds(inputs.terrain % harrow.TERRAINS, inputs.luck),
        run=Run(
            run_uuid=inputs.uuid,
            start_timestamp=inputs.timestamp,
            villager_name=heirs.digger_name(content, inputs.luck, 1),
            cosmetics_loadout={slot.value: key for slot, key in rules.line.starter_look.items()},
            tutorial_clock_frozen=True,
        ),
        clock=Clock(inputs.pace),
        rules_version=content.version,
        appearance_seed=draw(inputs.luck, "appearance", 2**30),
        inventory={},
        picks={},
        hands=Hands(
            rules.shifts.max_saved * rules.shifts.regain_seconds, rules.shifts.surface_rocks
        ),
        survival=Survival(
            food=Supply(meter, rules.supplies.starter_food * RATION),
            water=Supply(meter, rules.supplies.starter_water * RATION),
        ),
        village=Village(souls, peak=souls),
        council=Council(request_day=rules.tales.first_day),
        machines={},
        crafts_underway={},
        maw=Maw([maw.new_front(rules, Side.EAST)], rules.maw.first_bite),
        standing_orders=StandingOrders(
            materials=list(rules.walls.order_materials), reserve=rules.walls.order_reserve
        ),
        training=Training(),
        guide=Guide(),
        hollow=Hollow(),
        lineage=[],
        gravestones=[],
        world=World(),
        tasks=Tasks(),
        journal=[],
        summary=Summary(),
        forecast=Forecast(),
    )


def make_game(profile: Profile, content: Content, inputs: NewRunInputs) -> Game:
    save = fresh_save(content, inputs)
    save.guide.guided = not profile.has_played
    return Game(save, profile, content)


def reset_for_new_run(
    game: Game,
    inputs: NewRunInputs,
    calling: str = callings.NONE,
    challenges: Sequence[str] = (),
    terrain: int | None = None,
) -> None:
    """Replace the run with a new one whose clock runs at once. `terrain` overrides the map seed."""
    content = game.content
    chosen = callings.resolve_calling(game, calling)
    challenge_ids = {resolve(name, content.challenges) for name in challenges}
    save = fresh_save(content, inputs)
    if terrain is not None:
        save.seeds.terrain = terrain

    _record_old_run(game)
    worn = game.run.cosmetics_loadout
    save.run.tutorial_clock_frozen = False
    save.run.challenges = [key for key in content.challenges if key in challenge_ids]
    game.replace_save(save)
    skills.set_class_id(game, chosen)
    looks.reset_run_equipment(game, worn)
    skills.seed_champion_headstart(game)
    _apply_challenges(game)


def _record_old_run(game: Game) -> None:
    """Add the old run to the profile. Villagers in its refuge (a shelter) count as saved.

    A living digger gets a high-score row, unless the run never began. A dead one has one already.
    """
    run, in_refuge = game.run, game.save.refuge.souls
    if in_refuge != run.souls_saved:
        run.souls_saved = in_refuge
        if run.is_dead:
            records.amend_score(game)
    records.flush_lifetime_stats(game)
    if not run.is_dead and (run.blocks_mined or not run.tutorial_clock_frozen):
        records.save_score(game, Cause.ABANDONED)
    game.profile.has_played = True


def _apply_challenges(game: Game) -> None:
    """Set the starting fronts and population. Call it last, so that it overrides the defaults."""
    maw.sync_fronts(game)
    for key in game.run.challenges:
        if souls := game.content.challenges[key].start_souls:
            game.save.village = Village(souls, peak=souls)
