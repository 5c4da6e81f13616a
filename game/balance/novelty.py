"""What a player has met so far, for the rows that ask how often something is new."""

from game.core import Game
from game.grid import STRATUM_ROWS
from game.lifecycle import hollow
from game.systems import unlocks
from game.systems.digger import feats, legacies, skills
from game.systems.mine import rooms
from game.systems.people import scout
from game.systems.refuge import halls


def unlocked(game: Game) -> set[str]:
    """Only what gives the player something new to do: no look, and no plain skill node."""
    content = game.content
    return {
        *(key for key, entry in content.recipes.items() if unlocks.are_met(game, entry.needs)),
        *(key for key, entry in content.buildings.items() if unlocks.are_met(game, entry.needs)),
        *list(content.strata)[: game.run.depth_reached // STRATUM_ROWS + 1],
        *skills.open_perks(game),
        *game.save.relics.kept.values(),
        *(["standing orders"] if game.save.standing_orders.unlocked else []),
    }


def systems(game: Game) -> set[str]:
    """Those of which the panel speaks now."""
    save, rules, day = game.save, game.rules, game.run.days_survived
    is_told = {
        "perks": skills.offered_perks(game) or save.training.perks,
        "omens": day >= rules.omens.told_of_day and save.omens.trial,
        "tales": save.council.told,
        "scout": scout.visit(game) is not None,
        "hollow": day >= rules.hollow.told_of_day and hollow.is_open(game),
        "feat": feats.is_ready(game),
        "relics": rooms.ready(game) or save.relics.offers,
        "refuge": day >= rules.refuge.told_of_day and halls.is_open(game),
        "handing on": legacies.days_served(game) >= rules.handing_on.told_days,
    }
    return {name for name, told in is_told.items() if told}


def met(game: Game) -> dict[str, set[str]]:
    save = game.save
    return {
        "omens": {omen.id for omen in save.omens.met},
        "relics": {key for offer in save.relics.offers.values() for key in offer},
        "tales": {*save.council.told},
    }


def met_in_other_lines(game: Game) -> dict[str, set[str]]:
    past = game.profile
    return {
        "omens": {*past.codex.omens},
        "relics": {*past.relics_found},
        "tales": {*past.tales_met},
    }


def sights(game: Game) -> set[str]:
    """Each omen from when its trial opens, and each tale and kind of discovery."""
    trial = game.save.omens.trial
    return {
        *([f"omen {trial.id}"] if trial else []),
        *(f"tale {key}" for key in game.save.council.told),
        *(f"discovery {key}" for key in game.run.discovery_types_found),
    }
