"""After a digger's death, an heir takes over the run, with its mine and its machines.

A share of the goods is buried with the digger. A breach (the Maw breaking through the gate) also
collapses the top of the shaft and kills villagers, and the Maw then retreats for a while.
"""

from dataclasses import dataclass

from game.core import Game
from game.lifecycle import callings, lineage
from game.refusals import Reason, Refusal
from game.state.events import EventKind
from game.state.run import Ancestor, Cause
from game.systems.digger import death, graves, heirs, skills
from game.systems.digger.heirs import Heir
from game.systems.mine import mining
from game.systems.people import souls, village
from game.systems.siege import maw
from game.systems.stores import survival
from game.units import Goods


@dataclass(frozen=True, slots=True)
class Succession:
    fallen: Ancestor
    buried: Goods  # taken from the stores into the gravestone
    souls_lost: int  # villagers killed by the breach
    landmark_left: str | None  # the id of the building demolished by a switch of calling (class)
    forgotten: list[str]  # perks lost because they are above the heir's skill levels


def continue_as_relative(
    game: Game, calling: str | None = None, *, queue_tutorial: bool = False
) -> Succession:
    """Replace the dead digger with the heir, and maybe switch the calling.

    The switch comes first, so that inherited skills are capped by the heir's own calling.
    `queue_tutorial` says whether the heir is shown the tutorial's remaining steps.
    """
    run = game.run
    if not run.is_dead:
        raise Refusal(Reason.ALIVE)
    if not death.has_heir(game):
        raise Refusal(Reason.LINE_ENDED)
    successor = heirs.heir(game)
    landmark = callings.switch_calling(game, calling) if calling else None

    fallen, perks = lineage.current_digger(game), game.save.training.perks
    fallen.successor_relation = successor.relation
    game.save.lineage.append(fallen)
    run.death_look = None
    grave_x = graves.grave_slot_x(game, run.generation)
    souls.send_off_successor(game)
    if run.cause_of_death is Cause.MAW_BREACH:
        mining.collapse_tunnel(game)
        buried = graves.bury(game, grave_x, game.rules.line.breach_leaves)
        maw.breach_retreat(game)
        meter, souls_lost = game.rules.line.breach_meter, village.apply_breach_losses(game)
    else:
        buried = graves.bury(game, grave_x, {})
        meter, souls_lost = game.rules.supplies.meter, 0
    # The digger may have starved in the same second in which the gate broke.
    if maw.any_front_breached(game):
        maw.breach_retreat(game)
    survival.revive(game, meter)  # `meter` is how much food, and water, the heir starts with.
    _start_generation(game, fallen, successor, guided=queue_tutorial)
    mining.bring_to_surface(game, grave_x + 1)
    forgotten = [key for key in perks if key not in game.save.training.perks]
    return Succession(fallen, buried, souls_lost, landmark, forgotten)


def _start_generation(game: Game, fallen: Ancestor, successor: Heir, *, guided: bool) -> None:
    run = game.run
    run.is_dead, run.cause_of_death = False, Cause.NONE
    run.generation += 1
    heirs.make_digger(game, successor)
    game.save.journal.clear()
    game.profile.has_played = True
    game.save.guide.guided = guided
    if fallen.legacy:
        heirs.keep_legacy(game, fallen.legacy)
    game.emit(EventKind.GENERATION_STARTED, fallen.successor_relation, run.generation)
    skills.inherit(game)
    game.save.update_pause()
