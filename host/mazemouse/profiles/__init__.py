"""Robot profiles: a robot's pins, geometry and speeds, read from TOML and checked."""

from .loading import BUILT_IN, load_profile
from .schema import Profile

__all__ = ["BUILT_IN", "Profile", "load_profile"]
