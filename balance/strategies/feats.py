"""How scripted players pick perks, and use their feat (their class's special action)."""

from balance.playthrough import Playthrough
from game.routine import wall
from game.routine.plan import Plan
from game.seeded_random import one_of
from game.systems.digger import feats, skills
from game.units import DAY, WHOLE

_DANGER_SECONDS = DAY  # The wall counts as falling when a breach is this close.
_RECHARGE_SOON_SECONDS = 4 * DAY


def use_feat(play: Playthrough) -> None:
    """Use the feat if its cost can be spared, and the wall is falling or no more can be stored."""
    game = play.game
    if not ((ready := feats.usable(game)) and Plan(game, {}, 0).can_spare(ready[1])):
        return
    # While the monster's bite is reduced, a spare use is kept until the next one is nearly earned.
    can_wait = game.mods.bite < WHOLE and feats.seconds_to_next_use(game) > _RECHARGE_SOON_SECONDS
    if (feats.is_full(game) and not can_wait) or wall.falls_within(game, _DANGER_SECONDS):
        play.do(feats.perform)


def forgo_feat(play: Playthrough) -> None:
    """Throw away every stored use, so that neither Work nor Brace can make one."""
    play.game.save.training.feats_spent += feats.stored_uses(play.game)


def choose_perks(play: Playthrough) -> None:
    """Pick one of each offered pair by the seed, since either should be as good."""
    while pair := skills.next_perk_choice(play.game):
        play.do(skills.choose_perk, name=one_of(play.seed, f"perk:{pair[0]}", pair))


def choose_first_perks(play: Playthrough) -> int:
    """Pick the first of each pair that the panel offers. Return the presses that it took."""
    presses = 0
    while perks := skills.offered_perks(play.game):
        play.do(skills.choose_perk, name=perks[0])
        presses += 1
    return presses
