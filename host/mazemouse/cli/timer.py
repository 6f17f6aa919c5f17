"""`mazemouse timer`: time an event's runs, with beam gates on a Raspberry Pi or by hand."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from time import monotonic, sleep
from typing import Annotated, Any

from rich.console import Console
from rich.live import Live
from typer import Option

from ..contest.scoring import RULES
from ..contest.timer import display
from ..contest.timer.entrants import read_entrants, tidy_name
from ..contest.timer.event import Event
from ..contest.timer.gates import Gates
from ..contest.timer.judge import Judge
from ..contest.timer.keys import Key, listening
from ..contest.timer.log import RunLog
from ..contest.timer.pins import Pins, Wiring
from . import options
from .tables import print_table

POLL_S = 0.02
REDRAW_S = 0.1


def _pin(name: str, purpose: str) -> Any:
    return Option(name, metavar="GPIO", min=0, max=27, help=purpose)


def timer(
    rules: options.Rules = "ukmars",
    time_limit: options.TimeLimit = None,
    max_runs: options.MaxRuns = None,
    log: Annotated[
        Path,
        Option(metavar="FILE", help="Add each run to this CSV file, and go on from it."),
    ] = Path("times.csv"),
    name: Annotated[str, Option(metavar="TEXT", help="The first robot's name.")] = "",
    entrants: Annotated[
        Path | None,
        Option(metavar="FILE", help="The running order: a name a line, or a CSV with 'name'."),
    ] = None,
    keyboard: Annotated[
        bool, Option("--keyboard", help="Time with the space bar, on any computer: no gates.")
    ] = False,
    shortest_run: Annotated[
        float,
        Option(
            metavar="S",
            min=0,
            callback=options.finite,
            help="Ignore a goal beam that breaks sooner than this into a run.",
        ),
    ] = 0.5,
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
    """Time and score a whole event, with beam gates on a Raspberry Pi or with the space bar.

    The keys are shown as it runs; q or Ctrl-C ends it.
    """
    wiring = Wiring(start_pin, tuple(goal_pins or Wiring.goals), button_pin, led_pin, active_low)
    contest = RULES[rules].limited_to(time_limit, max_runs)
    names = read_entrants(entrants) if entrants else []
    screen = _Screen()
    with ExitStack() as stack:
        pins = None if keyboard else stack.enter_context(closing(Pins(wiring)))
        clock = pins.now_s if pins else monotonic
        event = Event(contest, RunLog(log), screen.say, names)
        gates = pins and Gates(pins, event, shortest_run)
        judge = Judge(event, by_hand=keyboard)
        keys = stack.enter_context(listening())

        def poll() -> None:
            if gates:
                gates.poll()
            _pass_keys(keys, judge, clock)

        limits = f"{contest.max_runs} runs in {contest.time_limit_s:g} s"
        screen.say(f"Ready: {rules.upper()} rules, {limits}, logged to {log}.")
        event.open(clock(), tidy_name(name))
        try:
            with suppress(KeyboardInterrupt), screen.taken_over():
                while not judge.has_quit:
                    poll()
                    screen.draw(event, judge, clock())
                    sleep(POLL_S)
            poll()
        finally:
            event.end_entry()
    if standings := event.standings():
        print()
        print_table([("Place", "Robot", "Score"), *map(display.cells_of, standings)])


def _pass_keys(keys: SimpleQueue[Key], judge: Judge, clock: Callable[[], float]) -> None:
    while not keys.empty() and not judge.has_quit:
        key = keys.get()
        judge.press(key.text, clock() - (monotonic() - key.time_s))


class _Screen:
    """On a terminal, the display for the room. Elsewhere, only a line for each thing said."""

    def __init__(self) -> None:
        self._console = Console()
        self._live: Live | None = None
        self._latest = deque([""] * display.MESSAGE_ROWS, display.MESSAGE_ROWS)
        self._unprinted: list[str] = []
        self._drawn_s = -REDRAW_S

    def say(self, message: str) -> None:
        self._latest.append(message)
        if self._live:
            self._unprinted.append(message)
        else:
            with suppress(OSError):  # nobody is reading, but the log must still be kept
                print(message, flush=True)

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """What was said meanwhile is printed afterwards."""
        if not self._console.is_terminal or self._console.is_dumb_terminal:
            yield
            return
        try:
            with Live(console=self._console, screen=True, auto_refresh=False) as self._live:
                yield
        finally:
            self._live = None
            for message in self._unprinted:
                self.say(message)

    def draw(self, event: Event, judge: Judge, time_s: float) -> None:
        if self._live and time_s - self._drawn_s >= REDRAW_S:
            self._drawn_s = time_s
            footer = [*self._latest, judge.prompt or judge.help]
            self._live.update(
                display.screen(event, time_s, footer, *self._console.size), refresh=True
            )
