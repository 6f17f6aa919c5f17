"""Runs under MicroPython: searches the maze of maze.json, and times each kind of thinking."""

import gc
import json
import time

import pico_yardstick

from mazemouse_firmware.app.documents import fill_walls, maze_from
from mazemouse_firmware.explorers import Flood
from mazemouse_firmware.maze.directions import WAYS
from mazemouse_firmware.motion.drive import Drive
from mazemouse_firmware.planning.by_time import FastestRoute
from mazemouse_firmware.planning.pace import Pace
from mazemouse_firmware.planning.timetable import Timetable
from mazemouse_firmware.search import proving, search
from mazemouse_firmware.search.proving import Prover
from mazemouse_firmware.search.search import Search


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


SLOW_WORK = ("cell plan", "all time plans", "next doubt")
KINDS = SLOW_WORK + ("decision", "time plan", "time plan's setup", "slices")  # noqa: RUF005


def timed(kind, work, *arguments):
    began_us = time.ticks_us()
    result = work(*arguments)
    timings_us[kind].append(time.ticks_us() - began_us)
    return result


class TimedSearch(Search):
    def decide(self, guide):
        """Without the slow work that a decision may set off, which is timed by itself."""
        gc.collect()
        counts = [(kind, len(timings_us[kind])) for kind in SLOW_WORK]
        way = timed("decision", super().decide, guide)
        timings_us["decision"][-1] -= sum([sum(timings_us[kind][n:]) for kind, n in counts])
        return way


class TimedProver(Prover):
    def _find_doubts(self):
        if self._timetable:
            return timed("all time plans", super()._find_doubts)
        return timed("cell plan", super()._find_doubts)

    def _path_to_next_doubt(self, *arguments):
        return timed("next doubt", super()._path_to_next_doubt, *arguments)


class TimedRoute(FastestRoute):
    def __init__(self, *arguments):
        timed("time plan's setup", super().__init__, *arguments)

    def find(self, serve):
        slices = []
        route = timed("time plan", super().find, lambda: slices.append(None))
        timings_us["time plan"][-1] += timings_us["time plan's setup"][-1]
        timings_us["slices"].append(len(slices) + 1)
        return route


search.Prover = TimedProver
proving.FastestRoute = TimedRoute

with open("maze.json") as file:
    given = json.load(file)
true_maze = maze_from(given["settings"])
fill_walls(true_maze, given["walls"])
passes = []
for _ in range(5):
    timings_us = {kind: [] for kind in KINDS}
    for timetable in (None, Timetable(Pace(given["profile"]))):
        drive = PerfectDrive(true_maze)
        TimedSearch(drive, true_maze.blank(), Flood, timetable=timetable).run(drive.look_again())
    TimedRoute(true_maze, timetable).find(None)
    passes.append(timings_us)
print(json.dumps({"scale": pico_yardstick.scale(), "passes": passes}))
