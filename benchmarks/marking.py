"""Marks classes of 30 on the ten example mazes: python benchmarks/marking.py [JOBS]

A third of each class is wrong or broken, in the ways listed in tests/support/hand_ins.py.
"""

import csv
import os
import subprocess
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support.hand_ins import FOLLOWERS, MAZES, PLANNERS, HandIn, hand_in

CLASS_SIZE = 30


def class_of(kinds: dict[str, HandIn]) -> dict[str, HandIn]:
    """Every fault once, and right answers for the rest."""
    faulty = [program for program in kinds.values() if program.mark != "right"]
    right = cycle(program for program in kinds.values() if program.mark == "right")
    programs = [*faulty, *islice(right, CLASS_SIZE - len(faulty))]
    return {f"student{number:02}": program for number, program in enumerate(programs)}


def measure(title: str, kinds: dict[str, HandIn], *options: str) -> None:
    students = class_of(kinds)
    with TemporaryDirectory() as top:
        folder, marks = hand_in(Path(top, "class"), students), Path(top, "marks.csv")
        command = ["-m", "mazemouse", "bench", MAZES, "--csv", marks, *options, folder]
        command += ["--jobs", sys.argv[1]] if sys.argv[1:] else []
        began_s, before = time.monotonic(), os.times()
        subprocess.run([sys.executable, *command], stdout=subprocess.DEVNULL, check=False)
        took_s, cpu_s = time.monotonic() - began_s, sum(os.times()[2:4]) - sum(before[2:4])
        rows = list(csv.DictReader(marks.read_text(encoding="utf-8").splitlines()))
    agreed = sum(
        row["mark"] == student.mark and student.remark in row["remarks"]
        for row, student in zip(rows, students.values(), strict=True)
    )
    faulty = sum(student.mark != "right" for student in students.values())
    hanging = sum("Endless" in student.remark for student in students.values())
    print(
        f"{title}: {agreed} of {len(students)} marked rightly ({faulty} faulty, of which "
        f"{hanging} hang) in {took_s:.0f} s, with {cpu_s:.0f} s of processor time"
    )


if __name__ == "__main__":
    measure("Wall followers", FOLLOWERS, "--against", "right-hand", "--algorithm")
    measure("Planners", PLANNERS, "--planner")
