"""How scripted players answer omens (timed events). Work then pursues the answer."""

from balance.playthrough import Playthrough
from game.state.siege import Reward
from game.systems.omens import answers


def answer(play: Playthrough, reward: Reward = Reward.TIME) -> int:
    """Choose that reward if it is on offer, or else the first. Return the presses that it took."""
    game, current = play.game, play.game.save.omens.current
    if current is None or not answers.awaits_choice(game):
        return 0
    offered = answers.choices(game)
    play.do(answers.choose, current.id, reward if reward in offered else offered[0])
    return 1
