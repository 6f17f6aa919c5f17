"""`mazemouse timer`: time a robot's runs with beam gates on a Raspberry Pi."""

import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from time import sleep
from typing import Annotated, Any

from typer import Option

from ..contest.scoring import RULES
from ..contest.timer.entry import Entry
from ..contest.timer.lap_timer import LapTimer
from ..contest.timer.log import RunLog
from ..contest.timer.pins import Pins, Wiring
from . import options

POLL_S = 0.02

say = partial(print, flush=True)


def _pin(name: str, purpose: str) -> Any:
    return Option(name, metavar="GPIO", min=0, max=27, help=purpose)


def timer(
    rules: options.Rules = "ukmars",
    time_limit: options.TimeLimit = RULES["ukmars"].time_limit_s,
    max_runs: options.MaxRuns = RULES["ukmars"].max_runs,
    log: Annotated[
        Path,
        Option(metavar="FILE", help="Add each run to this CSV file."),
    ] = Path("times.csv"),
    name: Annotated[str, Option(metavar="TEXT", help="The robot's name, for the log.")] = "",
    start_pin: Annotated[int, _pin("--start-pin", "The start gate.")] = Wiring.start,
    goal_pins: Annotated[
        list[int] | None,
        _pin("--goal-pin", f"A goal gate; once for each entrance. Default: {Wiring.goals[0]}."),
    ] = None,
    button_pin: Annotated[int, _pin("--button-pin", "The button, to ground.")] = Wiring.button,
    led_pin: Annotated[int, _pin("--led-pin", "The status LED.")] = Wiring.led,
    active_low: Annotated[
        bool, Option("--active-low", help="A broken beam reads low, as on many ready-made gates.")
    ] = False,
) -> None:
    """Time runs with beam gates on a Raspberry Pi, and score them. Ctrl-C ends it."""
    wiring = Wiring(start_pin, tuple(goal_pins or Wiring.goals), button_pin, led_pin, active_low)
    contest = RULES[rules].limited_to(time_limit, max_runs)
    with closing(Pins(wiring)) as pins:
        lap_timer = LapTimer(pins, contest, partial(_announce, RunLog(log, name)), say)
        say(f"Ready: {rules.upper()} rules, {max_runs} runs in {time_limit:g} s, logged to {log}.")
        _poll_until_stopped(lap_timer)
        lap_timer.end_entry()


def _poll_until_stopped(lap_timer: LapTimer) -> None:
    with suppress(KeyboardInterrupt):
        while True:
            lap_timer.poll()
            sleep(POLL_S)
    lap_timer.poll()


def _announce(log: RunLog, entry: Entry) -> None:
    run, number = entry.runs[-1], len(entry.runs)
    score = entry.rules.score(run, number)
    took = "" if run.seconds is None else f"{run.seconds:.3f} s, "
    verdict = entry.rules.objection(run, number) if score is None else f"score {score:.3f}"
    say(f"Run {number} at maze time {run.started_s:.3f} s: {took}{verdict}")
    try:
        log.add_last_run(entry)
    except OSError as error:  # a full card must not stop the contest
        print(f"That run is not in the log: {error.strerror}. Write it down.", file=sys.stderr)
