"""The type of a robot's profile. Only type checkers import this module."""

from typing import Any

Profile = dict[str, Any]
