"""Reads a route that comes from outside, and checks it before any robot runs it."""

from .directions import LETTERS, opposite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .walls import Maze


def from_letters(letters: str) -> "list[int]":
    """from_letters("SE") == [SOUTH, EAST]"""
    for letter in letters:
        if letter not in LETTERS:
            raise ValueError(f"'{letter}' is not one of N, E, S and W")
    return [LETTERS.index(letter) for letter in letters]


def checked_route(maze: "Maze", letters: str) -> bytearray:
    """The route's ways, if it leads from the start to a goal through seen openings alone."""
    route, cell = bytearray(len(letters)), maze.start
    for number, letter in enumerate(letters):
        route[number] = from_letters(letter)[0]
    for number, way in enumerate(route):
        if number and way == opposite(route[number - 1]):
            raise ValueError(f"move {number + 1} doubles back")
        if not maze.is_open(cell, way):
            what = "a wall" if maze.is_wall(cell, way) else "an unseen opening"
            x, y = maze.position(cell)
            raise ValueError(f"move {number + 1}, {LETTERS[way]} from {x},{y}, crosses {what}")
        cell = maze.neighbour(cell, way)
    if cell not in maze.goals:
        raise ValueError("the route does not end in the goal")
    return route
