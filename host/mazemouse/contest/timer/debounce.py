"""Turns the ragged edges of a beam or a button into one event with the time of the first."""


class Debouncer:
    """Reports each passage through a beam, or press of a button, once.

    A burst of edges counts when the input has been active for `confirm_s` in all, and is
    dated by its first edge. It lasts until the input has been idle for `quiet_s`, so the gaps
    between a robot's wheels and boards do not make a second passage.
    """

    def __init__(self, confirm_s: float, quiet_s: float, active: bool = False) -> None:
        self._confirm_s = confirm_s
        self._quiet_s = quiet_s
        self.active = active
        self._changed_s = 0.0
        self._began_s = 0.0
        self._active_total_s = 0.0
        self._reported = active  # what was there before we looked is no event

    def edge(self, time_s: float, active: bool) -> None:
        """Take an edge. Call `settle` with its time first."""
        if active == self.active:
            return
        lasted_s = time_s - self._changed_s
        if self.active:
            self._active_total_s += lasted_s
        elif self._burst_is_over(idle_s=lasted_s):
            self._began_s, self._active_total_s, self._reported = time_s, 0.0, False
        self.active, self._changed_s = active, time_s

    def settle(self, now_s: float) -> float | None:
        """When the present burst began, the first time that it is known to be real."""
        if self._reported or not self.active:
            return None
        if self._active_total_s + self.active_for_s(now_s) < self._confirm_s:
            return None
        self._reported = True
        return self._began_s

    def active_for_s(self, now_s: float) -> float:
        return now_s - self._changed_s if self.active else 0.0

    def _burst_is_over(self, idle_s: float) -> bool:
        if self._reported:
            return idle_s >= self._quiet_s
        # A flicker is soon forgotten, or it would lend its time to the next real passage.
        return idle_s >= self._confirm_s or self._active_total_s == 0
