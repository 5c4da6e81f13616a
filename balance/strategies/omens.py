"""How scripted players answer an omen, a timed event with one answer for time and one for souls."""

from balance.playthrough import Playthrough
from game.systems.omens import answers


def choose_first(play: Playthrough) -> int:
    """Choose the answer for time, if the choice waits. Return the presses that it took."""
    current = play.game.save.omens.current
    if not (current and answers.awaits_choice(play.game)):
        return 0
    play.do(answers.choose, current.id, answers.choices(play.game)[0])
    return 1
