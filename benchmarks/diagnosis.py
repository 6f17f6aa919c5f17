"""How often the diagnosis is right: python benchmarks/diagnosis.py [FIRST_SEED [RUNS]]

Each seed builds a robot and a small maze, and gives the robot one fault of a random size. Seeds
are tried until each cause has its share of failed runs. The diagnosis sees only the log.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from random import Random
from typing import NamedTuple

from mazemouse.flight.diagnosis import Cause, diagnose
from mazemouse.flight.log import Log
from mazemouse.flight.logbook import last_log_in
from mazemouse.mazes.generate import contest_maze
from mazemouse.profiles import Profile, load_profile
from mazemouse.robot.link.virtual import connect_virtual
from mazemouse.run.job import Job
from mazemouse.run.owner import bring_up
from mazemouse.run.scenario import Scenario
from mazemouse_firmware.maze.walls import Maze
from mazemouse_sim.physics import BuiltAs
from mazemouse_sim.robot import VirtualRobot

SIDE = 6
MOST_TRIES = 40  # for one failed run


class Trial(NamedTuple):
    cause: Cause
    seed: int
    robot: str
    built_as: BuiltAs
    log: Log


def weak_motors(chance: Random, profile: Profile) -> BuiltAs:
    key = chance.choice(["battery_v", "speed_mm_s_per_v"])
    return {"motors": {key: profile["motors"][key] * chance.uniform(0.08, 0.5)}}


def slippery_floor(chance: Random, profile: Profile) -> BuiltAs:
    return {"venue": {"tyre_friction": chance.uniform(0.08, 0.45)}}


def other_wheels(chance: Random, profile: Profile) -> BuiltAs:
    scale, wheels = (1 + chance.uniform(0.06, 0.3)) ** chance.choice([-1, 1]), profile["wheels"]
    if chance.random() < 0.5:
        return {"wheels": {"counts_per_turn": wheels["counts_per_turn"] * scale}}
    diameter_mm = wheels["diameter_mm"] * scale
    return {"wheels": {"left_diameter_mm": diameter_mm, "right_diameter_mm": diameter_mm}}


def one_of_three(chance: Random, odd: float, usual: float) -> list[float]:
    return chance.sample([odd, usual, usual], 3)


def bent_sensor(chance: Random, profile: Profile) -> BuiltAs:
    bend_deg = chance.choice([-1, 1]) * chance.uniform(12, 40)
    return {"sensors": {"aim_error_deg": one_of_three(chance, bend_deg, 0)}}


def blind_sensor(chance: Random, profile: Profile) -> BuiltAs:
    if chance.random() < 0.5:
        return {"faults": [f"dead-{chance.choice(['left', 'front', 'right'])}-sensor"]}
    return {"sensors": {"brightness": one_of_three(chance, chance.uniform(0, 0.04), 1)}}


def clipped_sensor(chance: Random, profile: Profile) -> BuiltAs:
    if chance.random() < 0.5:
        return {"venue": {"ambient_counts": chance.uniform(45_000, 120_000)}}
    brightness = chance.uniform(10, 80)
    return {
        "sensors": {"brightness": one_of_three(chance, brightness, chance.choice([1, brightness]))}
    }


def blocked_wheel(chance: Random, profile: Profile) -> BuiltAs:
    return {"faults": [f"blocked-{chance.choice(['left', 'right'])}-wheel"]}


def wrong_settings(chance: Random, maze: Maze) -> Maze:
    """What the robot is told of the maze: too large, too small, or another start or heading."""
    mistake = chance.choice(["larger", "smaller", "start", "heading"])
    side = {"larger": 16, "smaller": chance.choice([3, 4, 5])}.get(mistake, SIDE)
    told = Maze(side, side)
    if mistake == "start":
        told.start = told.cell(*chance.choice([(SIDE - 1, 0), (1, 0), (0, 1), (2, 0)]))
    if mistake == "heading":
        told.start_heading = 1
    return told


FAULTS: dict[Cause, Callable[[Random, Profile], BuiltAs]] = {
    Cause.FULL_DUTY: weak_motors,
    Cause.SKID: slippery_floor,
    Cause.DISTANCE_SCALE: other_wheels,
    Cause.BENT_SENSOR: bent_sensor,
    Cause.BLIND_SENSOR: blind_sensor,
    Cause.CLIPPED_SENSOR: clipped_sensor,
    Cause.WRONG_MAZE: lambda chance, profile: {},
    Cause.BLOCKED_WHEEL: blocked_wheel,
}


def try_once(cause: Cause, seed: int) -> Trial | None:
    """None if the robot coped. Half of the robots are checked and calibrated first."""
    chance = Random(seed)
    name = chance.choice(["gemini", "gemini-sprint"])
    profile, maze = load_profile(name), contest_maze(SIDE, SIDE, seed)
    built_as = FAULTS[cause](chance, profile) | {"bring_up": chance.random() < 0.5}
    told = wrong_settings(chance, maze) if cause == Cause.WRONG_MAZE else maze
    options = Scenario(algorithm="flood", planner="time", speed=chance.choice([4, 5]))
    before = bring_up(maze, profile, seed, 1.0, built_as, lambda warning: None)
    with VirtualRobot(maze, profile, seed=seed, built_as=built_as) as robot:
        robot.board.flash.files.update(before.flash)
        job = Job(connect_virtual(robot), told, profile, options, warn=lambda warning: None)
        has_failed = job.run(end_at_home=False)["status"] != "ok"
    log = last_log_in(robot.board.flash.files)
    return Trial(cause, seed, name, built_as, log) if has_failed and log else None


def failed_runs(first_seed: int) -> Iterator[Trial]:
    seeds = count(first_seed)
    for cause in cycle(FAULTS):
        tries = (try_once(cause, seed) for seed in islice(seeds, MOST_TRIES))
        yield from islice(filter(None, tries), 1)


def main(first_seed: int = 9000, runs: int = 100) -> None:
    guesses: dict[Cause, Counter[str]] = {cause: Counter() for cause in FAULTS}
    for trial in islice(failed_runs(first_seed), runs):
        diagnosis = diagnose(trial.log)
        guess = diagnosis["cause"] if diagnosis else "no failure"
        guesses[trial.cause][guess] += 1
        if guess != trial.cause:
            print(f"seed {trial.seed}, {trial.robot}, {trial.built_as}: {trial.cause} as {guess}")
    for cause, counts in guesses.items():
        print(f"{cause:<16} {counts[cause]} of {counts.total()}")
    print(f"right: {sum(counts[cause] for cause, counts in guesses.items())} of {runs}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
