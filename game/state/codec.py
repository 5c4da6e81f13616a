"""The save and the profile as JSON."""

from copy import deepcopy

from pydantic import TypeAdapter, ValidationError

from game.state.profile import Profile
from game.state.save import Save

SAVE = TypeAdapter(Save)
PROFILE = TypeAdapter(Profile)


def dump_run(save: Save) -> bytes:
    return SAVE.dump_json(save, by_alias=True)


def dump_profile(profile: Profile) -> bytes:
    return PROFILE.dump_json(profile, by_alias=True)


def copy_run(save: Save) -> Save:
    """A reload of the dump is several times faster than `deepcopy`."""
    try:
        return SAVE.validate_json(dump_run(save))
    except ValidationError:
        # A damaged figure has grown past its bound. The next load mends it, if this turn can end.
        return deepcopy(save)
