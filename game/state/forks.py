"""Copies for a turn or a forecast to change.

Records of the past never change, so they are shared, and a long line costs no more to fork.
"""

from game.state.copying import copier
from game.state.events import Event
from game.state.profile import Profile, Score
from game.state.run import Ancestor, Gravestone
from game.state.save import Save

fork_run = copier(Save, sharing=(Event, Ancestor, Gravestone))
fork_profile = copier(Profile, sharing=(Score,))
