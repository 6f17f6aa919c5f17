"""The buttons and LEDs. Any button stops a job, and between jobs they are the Menu's."""

from ...const import made_at_boot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..jobs import Jobs
    from ..mouse import Mouse
    from .entry import Entry
    from .lights import Signal


@made_at_boot
class Console:
    """Lets go of the Menu for each job, which needs its memory, and keeps what must outlast it."""

    def __init__(
        self, mouse: "Mouse", jobs: "Jobs", open_menu: "Callable[[Console], Callable[[], None]]"
    ) -> None:
        self.mouse = mouse
        self.jobs = jobs
        self.choice = 0  # of explorer
        self.alarm: "Signal | None" = None
        self.entry: "Entry | None" = None
        self.has_worked = False
        self._open_menu = open_menu
        self._watch_menu: "Callable[[], None] | None" = None

    def watch(self) -> None:
        """For the main loop. During a job the LEDs are the job's."""
        hardware, jobs = self.mouse.hardware, self.jobs
        if not jobs.is_busy:
            if hardware.ticker.was_pressed:  # at rest, so it must not stop the next job
                self.mouse.forget_position()
            self._watch_menu = self._watch_menu or self._open_menu(self)
            self._watch_menu()
        elif not jobs.awaits_button:
            for button in hardware.buttons:
                if hardware.ticker.was_pressed or button.is_down():
                    jobs.stop()
        if jobs.is_busy and self._watch_menu:
            self._watch_menu, self.has_worked = None, True
            hardware.leds.show(0)
