"""What the judge's keys do."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .entrants import LONGEST_NAME, tidy_name
from .entry import Where
from .event import Event
from .keys import END

_HELP = "p placed  h home  v void  n next  b back  r rename  q quit"
_ESCAPE, _RUB_OUT = "\x1b", ("\x7f", "\b")
# A key that is held down repeats much faster than this.
_BOUNCE_S = 0.15


@dataclass
class _Question:
    text: str
    on_answer: Callable[[str], None]
    answer: str = ""


class Judge:
    """With `by_hand` there are no gates, and the space bar starts and stops each run."""

    def __init__(self, event: Event, by_hand: bool) -> None:
        self.has_quit = False
        self.help = f"Space start/stop  {_HELP}" if by_hand else _HELP
        self._event = event
        self._by_hand = by_hand
        self._question: _Question | None = None
        self._space_s: float | None = None

    @property
    def prompt(self) -> str | None:
        """The question being asked, with what has been typed so far."""
        return f"{self._question.text} {self._question.answer}" if self._question else None

    def press(self, key: str, time_s: float) -> None:
        event, entry = self._event, self._event.entry
        if key == END:
            self.has_quit = self._by_hand  # gates can go on with nobody at the keys
        elif self._question:
            self._type(self._question, key)
        elif key == " " and self._by_hand:
            self._start_or_stop(time_s)
        else:
            match key.lower():
                case "p":
                    entry.placed_by_hand(time_s)
                case "h":
                    entry.came_home()
                case "v":
                    self._ask("Void which run? (Enter: the latest; RUN; ENTRY.RUN)", self._void)
                case "n":
                    usual = event.next_name or "no name"
                    self._ask(f"Who is next? (Enter: {usual})", event.next_entry)
                case "b":
                    event.go_back(time_s)
                case "r":
                    self._ask("This robot's name?", self._rename)
                case "q":
                    self.has_quit = True

    def _start_or_stop(self, time_s: float) -> None:
        before_s, self._space_s = self._space_s, time_s
        if before_s is not None and time_s - before_s < _BOUNCE_S:
            return
        entry = self._event.entry
        if entry.where is Where.RUNNING:
            entry.goal_crossed(time_s)
        else:
            entry.begin_run(time_s)

    def _ask(self, text: str, on_answer: Callable[[str], None]) -> None:
        self._question = _Question(text, on_answer)

    def _type(self, question: _Question, key: str) -> None:
        if key in ("\n", _ESCAPE):
            self._question = None
            if key == "\n":
                question.on_answer(tidy_name(question.answer))
        elif key in _RUB_OUT:
            question.answer = question.answer[:-1]
        elif key.isprintable():
            question.answer = (question.answer + key)[:LONGEST_NAME]

    def _void(self, answer: str) -> None:
        if match := re.fullmatch(r"(?:(?:(\d+)[., ])?(\d+))?", answer):
            self._event.void(*(int(number) if number else None for number in match.groups()))
        else:
            self._event.say(f"'{answer}' is no run. Type 2 for run 2, or 3.2 for entry 3's.")

    def _rename(self, name: str) -> None:
        if name:
            self._event.rename(name)
