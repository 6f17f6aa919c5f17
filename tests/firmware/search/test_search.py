from random import Random

import pytest

from mazemouse.mazes import read_maze
from mazemouse.mazes.generate import contest_maze
from mazemouse.profiles import load_profile
from mazemouse_firmware.maze.directions import EAST, NORTH, SOUTH
from mazemouse_firmware.maze.walls import OPEN, UNKNOWN, WALL, Maze
from mazemouse_firmware.motion.drive import Crashed
from mazemouse_firmware.planning.limits import Limits
from mazemouse_firmware.planning.plan import best_route, is_proven, timetable_for
from mazemouse_sim.grid import GridDrive
from mazemouse_sim.referee import Referee
from support.mazes import scattered_maze, search


@pytest.mark.parametrize("algorithm", ["flood", "least-visited"])
@pytest.mark.parametrize("robot", [None, "gemini", "gemini-sprint"])
def test_any_maze_gives_its_best_route_or_no_route(algorithm, robot):
    timetable = robot and timetable_for(Limits(load_profile(robot)))
    cost = timetable.route_ms if robot else len
    statuses = set()
    for seed in range(80):
        maze = scattered_maze(seed, wall_share=0.38)
        done, best = search(maze, algorithm, timetable=timetable), best_route(maze, timetable)
        statuses.add(done.status)
        assert done.status == ("no-route" if best is None else "ok"), seed
        if best is not None:
            found = best_route(done.map, timetable)
            assert cost(found) == cost(best) and is_proven(done.map, found, timetable), seed
            assert done.mapper.cell == maze.start
    assert statuses == {"ok", "no-route"}


def test_without_proving_or_in_a_hurry_it_goes_straight_home():
    maze = contest_maze(16, 16, 3)
    unproved, hurried = (
        search(maze, "flood", prove=False),
        search(maze, "flood", should_hurry=lambda: True),
    )
    assert unproved.moves == hurried.moves
    assert len(unproved.moves) < len(search(maze, "flood").moves)


def test_it_gives_up_after_max_moves():
    done = search(read_maze("lecture"), "least-visited", max_moves=21)
    assert (done.status, len(done.moves), done.moves_to_goal) == ("timeout", 21, None)


def misreading(spoil):
    """A drive whose glances `spoil(cell, walls)` may change. Its careful looks are true."""

    class Drive(GridDrive):
        infallible = False

        async def step(self, way):
            walls = list(await super().step(way))
            spoil(self.cell, walls)
            return walls

    return Drive


@pytest.mark.parametrize("algorithm", ["flood", "least-visited"])
def test_a_false_wall_across_the_only_route_is_found_out(algorithm):
    maze = read_maze("lecture")

    def spoil(cell, walls):
        if cell == maze.cell(2, 2):
            walls[SOUTH] = WALL

    done = search(maze, algorithm, misreading(spoil))
    assert (done.status, len(best_route(done.map))) == ("ok", 8)


def test_unsure_readings_are_looked_at_again():
    maze, random = contest_maze(10, 10, 1), Random(1)

    def spoil(cell, walls):
        walls[random.randrange(4)] = UNKNOWN

    done = search(maze, "flood", misreading(spoil))
    assert len(best_route(done.map)) == len(best_route(maze))
    assert Referee(maze, 0).wrong_walls(done.map) == 0


def test_a_false_wall_that_later_readings_dispute_is_looked_at_again_before_the_proof():
    maze = Maze(4, 2, goals=[3])
    for cell in range(maze.cell_count):
        maze.set_wall(cell, EAST, OPEN)
        maze.set_wall(cell, NORTH, OPEN)

    def spoil(cell, walls):
        if cell == 1 and not drives[0].has_misread:
            walls[EAST], drives[0].has_misread = WALL, True
        elif cell == 3:
            drives[0].disputes.add(4 * 1 + EAST)

    def make_drive(true_maze):
        drives.append(misreading(spoil)(true_maze))
        drives[0].disputes, drives[0].has_misread = set(), False
        return drives[0]

    drives, maze.start_heading = [], EAST
    done = search(maze, "flood", make_drive)
    assert drives[0].has_misread and done.mapper.corrections == 1
    assert (done.status, list(best_route(done.map))) == ("ok", [EAST] * 3)


def test_a_map_that_does_not_fit_the_outer_wall_is_no_proof_that_there_is_no_route():
    maze = Maze(1, 3, goals=[2])
    maze.set_wall(0, NORTH, OPEN)
    maze.set_wall(1, NORTH, WALL)

    class Drive(misreading(lambda cell, walls: None)):
        async def look_again(self, ways=()):
            walls = await super().look_again()
            walls[EAST] = OPEN if self.cell else WALL
            return walls

    assert search(maze, "flood", misreading(lambda cell, walls: None)).status == "no-route"
    with pytest.raises(Crashed, match="outer wall"):
        search(maze, "flood", Drive)
