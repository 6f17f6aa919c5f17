"""Compiles a route to straights and smooth turns, for the timetable.

    "NNESEE"  ->  "FRRLF"  ->  1 cell, 135 in right, 0 cells, 45 out left, 1 cell, finish

The letters say what happens in each cell on the way: Forward, Left or Right. A bend is a run
of cells with no F in it, and each bend is compiled by itself.
"""

from ..maze.directions import LEFT, RIGHT
from .turns import FINISH, IN_45, IN_135, LARGE_90, OUT_45, OUT_135, SMALL_90, U_180, V_90

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .turns import Turn

    # So many cells straight on, or along a diagonal; then a turn, to the LEFT or the RIGHT.
    Leg = tuple[int, Turn, int]


def compile_route(route: "Sequence[int]") -> "Iterator[Leg]":
    """The legs from START to FINISH, for a robot that faces the route's first way."""
    steps = 0
    bend = ""
    for letter in _letters(route) + "F":
        if letter != "F":
            bend += letter
            continue
        for extra_steps, turn, hand in _compile_bend(bend):
            yield steps + extra_steps, turn, hand
            steps = 0
        bend = ""
        steps += 1
    yield steps - 1, FINISH, 0  # less the F that was added to close the last bend


def _letters(route: "Sequence[int]") -> str:
    letters = "".join(["FRBL"[(route[i] - route[i - 1]) & 3] for i in range(1, len(route))])
    if "B" in letters:
        raise ValueError(f"the route doubles back at move {letters.index('B') + 2}")
    return letters


def _compile_bend(bend: str) -> "list[Leg]":
    if bend in ("L", "R"):
        return [(0, LARGE_90, _hand(bend))]
    if bend in ("LL", "RR"):
        return [(0, U_180, _hand(bend))]
    if not bend or "LLL" in bend or "RRR" in bend:
        return [(0, SMALL_90, _hand(letter)) for letter in bend]

    # Cells that alternate lie along a diagonal. Two alike swing it through a right angle.
    first, *middle, last = bend.replace("LR", "L R").replace("RL", "R L").split()
    legs = [(0, IN_45 if len(first) == 1 else IN_135, _hand(first))]
    steps = 0
    for cells in middle:
        if len(cells) == 1:
            steps += 1
        else:
            legs.append((steps, V_90, _hand(cells)))
            steps = 0
    legs.append((steps, OUT_45 if len(last) == 1 else OUT_135, _hand(last)))
    return legs


def _hand(letters: str) -> int:
    return LEFT if letters[0] == "L" else RIGHT
