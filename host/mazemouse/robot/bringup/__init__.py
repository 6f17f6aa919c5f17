"""What `robot check` and `robot calibrate` find out about a robot, and what to do about it."""

from .check import BringUp
from .findings import Finding, Measurement, Verdict

__all__ = ["BringUp", "Finding", "Measurement", "Verdict"]
