"""Mazes made at random, and searches in them with no link and no board."""

from random import Random

from mazemouse.mazes.layout import natural_heading
from mazemouse_firmware.explorers.named import EXPLORERS
from mazemouse_firmware.maze.directions import EAST, NORTH
from mazemouse_firmware.maze.walls import OPEN, WALL, Maze
from mazemouse_firmware.planning.blocking import run_to_end
from mazemouse_firmware.search.mapper import Mapper
from mazemouse_firmware.search.search import Search
from mazemouse_sim.grid import GridDrive


def scattered_maze(seed, side=7, wall_share=0.25):
    """Walls at random, so with open ground, many equal routes, and sometimes none."""
    random = Random(seed)
    start, *goals = random.sample(range(side * side), random.choice((2, 2, 4)))
    maze = Maze(side, side, start, goals)
    for cell in range(maze.cell_count):
        for way in (NORTH, EAST):
            maze.set_wall(cell, way, WALL if random.random() < wall_share else OPEN)
    maze.start_heading = natural_heading(maze)
    return maze


def open_field():
    """5x5 with no inner wall, and a goal of four cells in the north-east corner."""
    maze = scattered_maze(0, side=5, wall_share=0)
    maze.start, maze.goals = 0, [18, 19, 23, 24]
    return maze


def search(maze, algorithm, make_drive=GridDrive, **options):
    """Returns the Search, with its `status`, `map` and `moves` added."""
    drive, learnt, moves = make_drive(maze), maze.blank(), []
    mapper = Mapper(drive, learnt, on_move=lambda way, cell: moves.append(way))
    done = Search(mapper, EXPLORERS[algorithm], **options)
    done.status, done.map, done.moves = (
        run_to_end(done.run(run_to_end(drive.place(learnt)))),
        learnt,
        moves,
    )
    return done
