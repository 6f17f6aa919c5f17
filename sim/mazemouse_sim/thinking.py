"""Thinking takes time: each decision and each plan comes late, while the tick goes on."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from .board import Board

_USUAL_MOST_S = 0.040
_SLOW_S = 0.300
_SLOW_SHARE = 1 / 50

# On a Pico at rest. benchmarks/pico.py prints these beside what it measures.
NEXT_DOUBT_S_PER_CELL = 0.00012
CELL_PLAN_S_PER_CELL = 0.00023
TIME_PLAN_SETUP_S_PER_CELL = 0.00026
TIME_PLAN_SLICE_S = 0.034
TICK_SHARE = 0.43  # of the processor, while the motors run
_SURVEY_SAMPLE_S = 0.003  # assumed


def charge_thinking(board: Board, random: Random) -> None:
    """Wrap the thinking of the board's own copy of the firmware."""

    def decision_s(*_: object) -> float:
        return _SLOW_S if random.random() < _SLOW_SHARE else random.uniform(0, _USUAL_MOST_S)

    def beside_tick_s(work_s: float) -> float:
        return work_s / (1 - TICK_SHARE) if any(board.wiring.duties()) else work_s

    def delay(owner: Any, name: str, cost_s: Callable[..., float]) -> None:
        think = getattr(owner, name)

        def think_slowly(*arguments: Any) -> Any:
            board.sleep_s(cost_s(*arguments))
            return think(*arguments)

        setattr(owner, name, think_slowly)

    def delay_slices(owner: Any, name: str, slice_s: float) -> None:
        """For work whose last argument is the function that it calls after each slice."""
        work = getattr(owner, name)

        def work_slowly(*arguments: Any) -> Any:
            def end_slice() -> None:
                board.sleep_s(beside_tick_s(slice_s))
                arguments[-1]()

            return work(*arguments[:-1], end_slice)

        setattr(owner, name, work_slowly)

    def setup_s(_: object, maze: Any, *__: object) -> float:
        """With the last slice, which ends in no call."""
        return beside_tick_s(TIME_PLAN_SETUP_S_PER_CELL * maze.cell_count + TIME_PLAN_SLICE_S)

    def cell_plan_s(maze: Any) -> float:
        return beside_tick_s(CELL_PLAN_S_PER_CELL * maze.cell_count)

    def next_doubt_s(prover: Any, *_: object) -> float:
        return beside_tick_s(NEXT_DOUBT_S_PER_CELL * prover._maze.cell_count)

    def load(name: str) -> Any:
        return board.load(f"mazemouse_firmware.{name}")

    delay(load("search.search").Search, "decide", decision_s)
    delay(load("search.proving"), "surest_shortest_route", cell_plan_s)
    delay(load("search.proving").Prover, "_path_to_next_doubt", next_doubt_s)
    delay(load("planning.by_time").FastestRoute, "__init__", setup_s)
    delay_slices(load("planning.by_time").FastestRoute, "find", TIME_PLAN_SLICE_S)
    delay_slices(load("motion.calibrate.fit").Survey, "fit", _SURVEY_SAMPLE_S)
