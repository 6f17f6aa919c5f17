"""Mistakes that builders make, as changes to the profile from which a virtual robot is built."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

_SIDES = ("left", "right")
FAULTS = (
    *(f"reversed-{side}-{part}" for part in ("motor", "encoder") for side in _SIDES),
    *(f"dead-{side}-{part}" for part in ("motor", "encoder", "button") for side in _SIDES),
    *(f"dead-{side}-sensor" for side in ("left", "front", "right")),
    *(f"swapped-{part}s" for part in ("motor", "encoder", "sensor", "button")),
    "encoder-count",
)
_OTHER_ENCODER = 28 / 12  # counts in a turn of the motor, against the usual


def built_with(profile: dict[str, Any], faults: Iterable[str]) -> dict[str, Any]:
    """built_with(profile, ["dead-left-sensor"]) is for VirtualRobot's `built_as`."""
    built = deepcopy(profile)
    pins, polarity = built["pins"], built["polarity"]
    # Swaps come first, while every pin is still there.
    for fault in sorted(set(faults), key=lambda fault: not fault.startswith("swapped")):
        kind, _, part = fault.replace("-", "_").partition("_")
        if kind == "swapped":
            left, right = (f"{side}_{part.removesuffix('s')}" for side in _SIDES)
            pins[left], pins[right] = pins[right], pins[left]
        elif kind == "reversed":
            polarity[part] *= -1
        elif kind == "dead" and part.endswith("motor"):
            polarity[part] = 0
        elif kind == "dead":
            del pins[part]
        else:
            built["wheels"]["counts_per_turn"] *= _OTHER_ENCODER
    return built
