"""Starting a run: a player's first, and every one after."""

from collections.abc import Sequence

from game.content import Content
from game.core import Game
from game.draws import draw
from game.lifecycle import callings, harrow
from game.lookup import resolve
from game.state.profile import Profile
from game.state.run import Cause, Run
from game.state.save import RunSeeds, Save
from game.state.sections import (
    Clock,
    Council,
    Forecast,
    Guide,
    Hands,
    Hollow,
    Maw,
    Seeds,
    Side,
    StandingOrders,
    Supply,
    Survival,
    Tasks,
    Training,
    Village,
    World,
)
from game.state.summary import Summary
from game.systems.digger import heirs, looks, records, skills
from game.systems.siege import fronts, maw
from game.units import RATION


def fresh_save(content: Content, seeds: RunSeeds) -> Save:
    """Every section at its starting value, with the clock frozen until a calling is chosen."""
    rules = content.rules
    meter, souls = rules.supplies.starter_meter * RATION, rules.village.starter_souls
    return Save(
        seeds=Seeds(seeds.terrain % harrow.TERRAINS, seeds.luck),
        run=Run(
            run_uuid=seeds.uuid,
            start_timestamp=seeds.timestamp,
            villager_name=heirs.digger_name(content, seeds.luck, 1),
            cosmetics_loadout={slot.value: key for slot, key in rules.line.starter_look.items()},
            tutorial_clock_frozen=True,
        ),
        clock=Clock(seeds.pace),
        rules_version=content.version,
        appearance_seed=draw(seeds.luck, "appearance", 2**30),
        inventory={},
        picks={},
        hands=Hands(rules.shifts.most * rules.shifts.regain_seconds, rules.shifts.surface_rocks),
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


def first_run(profile: Profile, content: Content, seeds: RunSeeds) -> Game:
    save = fresh_save(content, seeds)
    save.guide.guided = not profile.has_played
    return Game(save, profile, content)


def reset_for_new_run(
    game: Game,
    seeds: RunSeeds,
    calling: str = callings.NONE,
    challenges: Sequence[str] = (),
    terrain: int | None = None,
) -> None:
    """Wipe the run and start another at once. A Harrow gives the `terrain`."""
    content = game.content
    chosen = callings.resolve_calling(game, calling)
    dared = {resolve(name, content.challenges) for name in challenges}
    save = fresh_save(content, seeds)
    if terrain is not None:
        save.seeds.terrain = terrain

    _close_books(game)
    worn = game.run.cosmetics_loadout
    save.run.tutorial_clock_frozen = False
    save.run.challenges = [key for key in content.challenges if key in dared]
    game.adopt(save)
    skills.set_class_id(game, chosen)
    looks.reset_run_equipment(game, worn)
    skills.seed_champion_headstart(game)
    _apply_run_start(game)


def _close_books(game: Game) -> None:
    """Those in the refuge are saved. A death has left its row, and a run not begun leaves none."""
    run, below = game.run, game.save.refuge.souls
    if below != run.souls_saved:
        run.souls_saved = below
        if run.is_dead:
            records.amend_score(game)
    records.flush_lifetime_stats(game)
    if not run.is_dead and (run.blocks_mined or not run.tutorial_clock_frozen):
        records.save_score(game, Cause.ABANDONED)
    game.profile.has_played = True


def _apply_run_start(game: Game) -> None:
    """Last of all, so that a challenge's conditions win over the usual ones."""
    fronts.align(game)
    for key in game.run.challenges:
        challenge = game.content.challenges[key]
        if challenge.start_souls:
            game.save.village = Village(challenge.start_souls, peak=challenge.start_souls)
