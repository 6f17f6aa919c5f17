"""Puts the firmware's parts together, and runs the one loop that serves them all."""

# deploy: public (a hook is given the App)

from .. import hooks
from ..const import forget_constructors, made_at_boot
from ..drivers.board.heap import fill_gaps
from ..drivers.board.overlay import forget
from ..link.channel import Channel
from .commands import Commands
from .contest.console import Console
from .jobs import Jobs
from .mouse import Mouse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..drivers import Hardware
    from ..profile import Profile
    from .records import Records

_BUSY_NAP_MS = 4  # a tick, sooner than which nothing has changed
_IDLE_NAP_MS = 10  # a UART at 115200 baud half fills its buffer in this time


@made_at_boot
class App:
    def __init__(self, hardware: "Hardware", profile: "Profile", records: "Records") -> None:
        self.hardware = hardware
        self.mouse = mouse = Mouse(hardware, profile, records)
        forget("mazemouse_firmware.app.parsing")  # or they would count as loaded at boot
        forget("mazemouse_firmware.app.stored_profile")
        forget("mazemouse_firmware.maze.routes")
        forget("mazemouse_firmware.parts")
        self.journal = journal = mouse.journal
        self.jobs = jobs = Jobs(mouse)
        self.commands = commands = Commands(mouse, jobs)
        self._console = Console(mouse, jobs, _open_menu)
        self._channels = [Channel(port, hardware.boot_id, commands.obey) for port in hardware.ports]
        journal.listeners += [channel.announce for channel in self._channels]
        hooks.installed.on_boot(self)

    def run(self) -> None:
        """Until Ctrl-C."""
        hardware, jobs = self.hardware, self.jobs
        forget_constructors()
        try:
            while True:
                hardware.ticker.check()
                if jobs.is_busy:
                    fill_gaps()
                self._serve()
                self._console.watch()
                began_ms = hardware.clock.now_ms()
                if jobs.attend():
                    self._serve()  # since attending and advancing may both be slow
                    jobs.advance()
                elif hardware.clock.since_ms(began_ms) < _IDLE_NAP_MS:
                    hardware.clock.sleep_ms(_BUSY_NAP_MS if jobs.is_busy else _IDLE_NAP_MS)
        finally:
            jobs.abandon()

    def _serve(self) -> None:
        for channel in self._channels:
            channel.serve()


def _open_menu(console: Console) -> "Callable[[], None]":
    from .contest.menu import Menu

    return Menu(console).watch
