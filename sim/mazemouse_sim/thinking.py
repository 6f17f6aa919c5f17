"""Thinking takes time: each decision and each plan comes late, while the tick goes on."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

_USUAL_MOST_S = 0.040
_SLOW_S = 0.300
_SLOW_SHARE = 1 / 50

# On a Pico, the tick's share included. benchmarks/pico.py checks that these are not too low.
TIME_PLAN_SETUP_S_PER_CELL = 0.0003
TIME_PLAN_SLICE_S = 0.030
CELL_PLAN_S_PER_CELL = 0.0003
SURVEY_SAMPLE_S = 0.003


def charge_thinking(
    load: Callable[[str], Any], sleep_s: Callable[[float], None], random: Random
) -> None:
    """Wrap the thinking of the firmware that `load` imports."""

    def decision_s(*_: object) -> float:
        return _SLOW_S if random.random() < _SLOW_SHARE else random.uniform(0, _USUAL_MOST_S)

    def delay(owner: Any, name: str, cost_s: Callable[..., float]) -> None:
        think = getattr(owner, name)

        def think_slowly(*arguments: Any) -> Any:
            sleep_s(cost_s(*arguments))
            return think(*arguments)

        setattr(owner, name, think_slowly)

    def delay_slices(owner: Any, name: str, slice_s: float) -> None:
        """For work whose last argument is the function that it calls after each slice."""
        work = getattr(owner, name)

        def work_slowly(*arguments: Any) -> Any:
            def end_slice() -> None:
                sleep_s(slice_s)
                arguments[-1]()

            return work(*arguments[:-1], end_slice)

        setattr(owner, name, work_slowly)

    def setup_s(_: object, maze: Any, *__: object) -> float:
        return float(TIME_PLAN_SETUP_S_PER_CELL * maze.cell_count + TIME_PLAN_SLICE_S)

    fastest_route = load("mazemouse_firmware.planning.by_time").FastestRoute
    delay(load("mazemouse_firmware.search").Search, "decide", decision_s)
    delay(fastest_route, "__init__", setup_s)
    delay_slices(fastest_route, "find", TIME_PLAN_SLICE_S)
    delay(
        load("mazemouse_firmware.planning.proving"),
        "surest_shortest_route",
        lambda maze: CELL_PLAN_S_PER_CELL * maze.cell_count,
    )
    delay_slices(load("mazemouse_firmware.motion.survey").Survey, "fit", SURVEY_SAMPLE_S)
