import csv
import re

import pytest

from mazemouse.bench.comparison import compare
from support.command import mazemouse


def test_every_combination_runs_on_the_same_seeds():
    lines = mazemouse(
        *("bench", "lecture", "--world", "grid", "--jobs", 1, "--seeds", 2, "--json"),
        *("--robot", "gemini", "--robot", "gemini-sprint", "--speed", 1, "--speed", 5),
        *("--planner", "bfs", "--planner", "time"),
    ).lines
    runs = {(r["sim"]["robot"], r["speed"], r["route"]["planner"], r["sim"]["seed"]) for r in lines}
    assert len(runs) == len(lines) == 16
    assert len({seed for *_, seed in runs}) == 2


@pytest.mark.slow
def test_the_table_and_the_csv_tell_the_speeds_apart(tmp_path):
    arguments = ("lecture", "--spread", 0, "--jobs", 1, "--csv", tmp_path / "runs.csv")
    out = mazemouse("bench", *arguments, "--speed", 1, "--speed", 4).out
    slow, fast = csv.DictReader((tmp_path / "runs.csv").read_text().splitlines())
    assert float(slow["fast_seconds"]) > 1.4 * float(fast["fast_seconds"])
    assert float(slow["fast_full_duty_seconds"]) == 0
    assert re.search(r"^Speed +Clean .* Tracking mm +Estimate mm +Clearance mm", out, re.M)
    for row in (slow, fast):
        assert re.search(rf"^{row['speed']} +1/1 .* {float(row['fast_seconds']):.2f} ", out, re.M)


@pytest.mark.parametrize("names", ["flood,", "flood,,left-hand", ""])
def test_an_empty_algorithm_is_not_every_program_in_the_working_folder(
    names, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stray.py").write_text("open('ran', 'w')")
    outcome = mazemouse("bench", "lecture", "--world", "grid", "--algorithm", names)
    assert (outcome.status, outcome.out) == (2, "") and "no algorithm ''" in outcome.err
    assert not (tmp_path / "ran").exists()


def test_an_empty_planner_is_not_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stray.py").write_text("open('ran', 'w')")
    outcome = mazemouse("bench", "lecture", "--world", "grid", "--planner", "")
    assert outcome.status == 2 and not (tmp_path / "ran").exists()


def test_crashing_on_the_long_maze_does_not_improve_a_mean():
    def run(speed, file, seconds):
        return {
            **dict.fromkeys(("explore", "route", "controller")),
            **{"robot": "gemini", "planner": "bfs", "algorithm": "flood"},
            "speed": speed,
            "file": file,
            "status": "ok" if seconds else "crashed",
            "fast_run": {"seconds": seconds},
            "sim": {"seed": 1, "wall_hits": 0, "wrong_walls": 0},
        }

    times = {3: (10, 30), 4: (9, None), 5: (None, None)}
    runs = [run(s, f, t) for s in times for f, t in zip(("short", "long"), times[s], strict=True)]
    summaries, shared = compare(runs)
    assert [(row.clean, row.fast_seconds) for row in summaries] == [(2, 10), (1, 9), (0, None)]
    assert shared == 1


@pytest.mark.parametrize("repeated", ["--speed 1 --speed 2", "--planner bfs --planner time"])
@pytest.mark.parametrize("job", ["--against flood --algorithm flood", "--mms mouse"])
def test_what_compares_nothing_refuses_a_repeat(job, repeated):
    assert mazemouse("bench", "lecture", *job.split(), *repeated.split()).status == 2
