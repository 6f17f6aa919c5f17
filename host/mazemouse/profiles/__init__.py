"""Robot profiles: a robot's pins, geometry and speeds, read from TOML and checked."""

from .loading import BUILT_IN, checked_profile, load_profile
from .schema import Profile

__all__ = ["BUILT_IN", "Profile", "checked_profile", "load_profile"]
