"""The page, on a cable that a test can pull, with `mazemouse sim` at the other end."""

import select
import socket
from contextlib import closing, contextmanager, suppress
from threading import Thread

from mazemouse.run.on_port import Asked
from mazemouse.run.scenario import Scenario
from mazemouse.views.live.draft import Draft
from mazemouse.views.live.server import Server
from mazemouse.views.live.session import Session
from mazemouse_firmware.link.frames import TO_HOST, TO_ROBOT, FrameReader, encode
from support.served import page_at

READS = {"hello", "identity", "status", "read", "moves", "row", "sensors", "battery", "log"}


class Cable:
    """Carries frames between a host on `port` and the socket of `robot`, a `mazemouse sim`.

    `meddle(text)` is given each frame's text, and returns what is to arrive, or None to lose it.
    """

    def __init__(self, robot):
        self.robot, self.is_pulled = robot, False
        self.meddle = lambda text: text
        self.commands = []  # the first word of each that arrived
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self._is_closed = False
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self):
        self._is_closed = True
        self._thread.join()
        self._listener.close()

    def _serve(self):
        while not self._is_closed:
            if select.select([self._listener], [], [], 0.02)[0]:
                with self._listener.accept()[0] as host, suppress(OSError):
                    address = "127.0.0.1", int(self.robot.port.rpartition(":")[2])
                    with socket.create_connection(address) as robot:
                        self._carry(host, robot)

    def _carry(self, host, robot):
        plugged = self.robot
        ways = {host: (robot, TO_ROBOT), robot: (host, TO_HOST)}
        readers = {end: FrameReader(mark) for end, (_, mark) in ways.items()}
        for end in ways:
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while self.robot is plugged and not (self.is_pulled or self._is_closed):
            for end in select.select(list(ways), [], [], 0.02)[0]:
                if not (data := end.recv(4096)):
                    return
                other, mark = ways[end]
                for sequence, boot, sent in readers[end].feed(data):
                    if (text := self.meddle(sent)) is not None:
                        self.commands += text.split()[:1] if end is host else []
                        other.sendall(encode(mark, sequence, boot, text))


@contextmanager
def robot_page(browser, robot, /, maze=None, meddle=None, **options):
    """Gives the page and its Cable."""
    scenario = Scenario.of(maze=maze or "lecture", **options)
    drawn = scenario.read_maze()
    with closing(Cable(robot)) as cable:
        cable.meddle = meddle or cable.meddle
        asked = Asked(scenario, drawn if maze else None, names_robot="robot" in options)
        session = Session(scenario, Draft(drawn, scenario.maze), cable.port, None, asked)
        with session.closing:
            server = Server(session)
            Thread(target=server.serve, daemon=True).start()
            session.closing.callback(server.stop)
            with page_at(browser, server.address, viewport={"width": 900, "height": 600}) as page:
                yield page, cable


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def state(page):
    return page.get_by_role("status", name="The robot's state")


def news(page):
    return page.get_by_role("status", name="News of the robot")


def gauge(page, name):
    return page.locator(f"#gauges dt:text-is('{name}') + dd")


def search(page):
    """Whether or not the robot holds a map."""
    button(page, "Search").click()
    if button(page, "Replace them").is_visible():
        button(page, "Replace them").click()
