"""Thinking takes time: each decision comes late, while the tick goes on."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

_USUAL_MOST_S = 0.040
_SLOW_S = 0.300
_SLOW_SHARE = 1 / 50


def charge_thinking(
    load: Callable[[str], Any], sleep_s: Callable[[float], None], random: Random
) -> None:
    """Wrap the decisions of the firmware that `load` imports."""
    search = load("mazemouse_firmware.search").Search
    decide = search.decide

    def decide_late(*arguments: Any) -> Any:
        is_slow = random.random() < _SLOW_SHARE
        sleep_s(_SLOW_S if is_slow else random.uniform(0, _USUAL_MOST_S))
        return decide(*arguments)

    search.decide = decide_late
