"""The real drivers on a virtual board, with no mission."""

from mazemouse.mazes import read_maze
from mazemouse.profiles import load_profile
from mazemouse_sim.board import Board
from mazemouse_sim.physics import Plant


def make_board(built_as=None):
    """The nominal robot, without noise, in the lecture's start cell: a corridor lies ahead."""
    built_as = built_as or load_profile("gemini")
    return Board(Plant(read_maze("lecture"), built_as, 0, 0.0), built_as)


def make_hardware(board, profile=None):
    return board.load("mazemouse_firmware.drivers").Hardware(profile or board.profile)
