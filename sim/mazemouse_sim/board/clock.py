"""The one simulated clock. It moves only when the firmware calls the board or sleeps."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter

NEVER = 1 << 60
_due_us = attrgetter("due_us")


class PowerCut(BaseException):
    """Unwinds the firmware when the board loses power or resets. Firmware cannot catch it."""


class Alarm:
    """Calls `action` once, when the clock reaches the time last set."""

    def __init__(self, clock: Clock, action: Callable[[], object]) -> None:
        self._clock = clock
        self.action = action
        self.due_us = NEVER

    def set(self, due_us: int) -> None:
        clock = self._clock
        if self.due_us == NEVER:
            clock.alarms.append(self)
        self.due_us = due_us
        clock.next_alarm = min(clock.alarms, key=_due_us)

    def cancel(self) -> None:
        clock = self._clock
        if self.due_us != NEVER:
            self.due_us = NEVER
            clock.alarms.remove(self)
            clock.next_alarm = min(clock.alarms, key=_due_us)


class Clock:
    def __init__(self) -> None:
        self.now_us = 0
        self.in_interrupt = False
        self.next_alarm = Alarm(self, lambda: None)
        self.alarms = [self.next_alarm]  # this one never rings, so the list is never empty

    def advance(self, duration_us: int) -> None:
        """Let time pass and ring the alarms that fall due, unless an interrupt holds them up."""
        end_us = self.now_us + duration_us
        while self.next_alarm.due_us <= end_us and not self.in_interrupt:
            alarm = self.next_alarm
            if alarm.due_us > self.now_us:
                self.now_us = alarm.due_us
            alarm.cancel()
            alarm.action()
        if end_us > self.now_us:
            self.now_us = end_us
