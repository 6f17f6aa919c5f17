"""Runs under MicroPython: searches the mazes of mazes.json, and times each kind of thinking."""

import gc
import json
import time

import pico_yardstick

from mazemouse_firmware.drive import Drive
from mazemouse_firmware.explorers import Flood
from mazemouse_firmware.link.documents import fill_walls, maze_from
from mazemouse_firmware.maze.directions import WAYS
from mazemouse_firmware.planning import proving
from mazemouse_firmware.planning.by_time import FastestRoute
from mazemouse_firmware.planning.pace import Pace
from mazemouse_firmware.planning.timetable import Timetable
from mazemouse_firmware.search import Search


class PerfectDrive(Drive):
    infallible = True

    def __init__(self, maze):
        super().__init__(lambda: None)
        self.maze, self.cell = maze, maze.start

    def look_again(self):
        return [self.maze.wall(self.cell, way) for way in WAYS]

    def pass_through(self, way):
        self.cell = self.maze.neighbour(self.cell, way)

    def step(self, way):
        self.pass_through(way)
        return self.look_again()

    def stop(self):
        pass

    park = stop


timings_us = {"decision": [], "cell plan": [], "time plan": [], "setup": [], "slices": []}


def timed(kind, work, *arguments):
    began_us = time.ticks_us()
    result = work(*arguments)
    timings_us[kind].append(time.ticks_us() - began_us)
    return result


class TimedSearch(Search):
    def decide(self, guide):
        """Without the planning that a decision may set off, which is timed by itself."""
        gc.collect()
        plans = [(kind, len(timings_us[kind])) for kind in ("cell plan", "time plan")]
        way = timed("decision", super().decide, guide)
        timings_us["decision"][-1] -= sum([sum(timings_us[kind][count:]) for kind, count in plans])
        return way


def plan_by_time(maze, timetable, serve, optimistic):
    slices = []
    planner = timed("setup", FastestRoute, maze, timetable, optimistic)
    route = planner.find(lambda: slices.append(None))
    timings_us["slices"].append(len(slices) + 1)
    return route


by_cells = proving.surest_shortest_route
proving.surest_shortest_route = lambda maze: timed("cell plan", by_cells, maze)
proving.best_route = lambda maze, timetable, serve, optimistic: timed(
    "time plan", plan_by_time, maze, timetable, serve, optimistic
)

with open("mazes.json") as file:
    given = json.load(file)
for settings, walls in given["mazes"]:
    true_maze = maze_from(settings)
    fill_walls(true_maze, walls)
    for timetable in (None, Timetable(Pace(given["profile"]))):
        drive = PerfectDrive(true_maze)
        TimedSearch(drive, true_maze.blank(), Flood, timetable=timetable).run(drive.look_again())
    proving.best_route(true_maze, timetable, None, False)
print(json.dumps({"scale": pico_yardstick.scale(), "timings_us": timings_us}))
