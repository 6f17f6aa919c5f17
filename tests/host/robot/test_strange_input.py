"""No input, however long or strange, crashes either side or grows its memory."""

import json
import tracemalloc
from contextlib import suppress
from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mazemouse.errors import BadInput, LinkLost
from mazemouse.mazes import read_maze
from mazemouse.robot.link.client import Client
from mazemouse.robot.link.connection import Connection, Refused
from mazemouse.run.job import Job
from mazemouse.run.results import summary
from mazemouse.run.scenario import Scenario
from mazemouse.run.simulated import connect_virtual
from mazemouse_firmware.link.channel import Channel
from mazemouse_firmware.link.frames import TO_HOST, TO_ROBOT, FrameReader, encode, escape
from support.lines import BadLine, slow_robot

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)

WORDS = (
    "status stop read moves write store forget explore go hello ok no now moved saw idle fast "
    "settings map route job fault flood prove bfs time home stay N 0 1 4 -1 40 99999999999"
)
phrases = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=7).map(" ".join)
KEYS = "width height start heading goals status seconds afterwards cell cause moves_to_goal"
documents = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 70) | st.floats() | st.sampled_from(WORDS.split()),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner)
    ),
    max_leaves=8,
)
SETTINGS = {"width": 5, "height": 5, "start": [0, 4], "heading": "S", "goals": [[4, 0]]}


@quick
@given(st.lists(st.binary(max_size=300) | phrases, max_size=8))
def test_the_robot_survives_any_bytes_and_any_commands(inputs):
    with slow_robot(move_s=0) as robot:
        port = robot.open_port("uart")
        client = connect_virtual(robot, lambda: port)
        for item in inputs:
            if isinstance(item, bytes):
                port.write(item)
            else:
                with suppress(Refused):
                    client.ask(escape(item))
        assert client.wait_for_rest().phase == "idle"
        assert robot.error is None


@quick
@given(st.sampled_from(["route", *SETTINGS]), documents)
@pytest.mark.slow
def test_the_robot_refuses_any_document_that_it_could_not_boot_with(key, value):
    with slow_robot(move_s=0) as robot:
        client = connect_virtual(robot)
        try:
            if key == "route":
                client.store("route", value)
            else:
                client.store("settings", {**SETTINGS, key: value})
        except Refused as refusal:
            assert refusal.code == "bad"
        robot.reboot()
        assert client.read_map().goals


class StrangeRobot:
    """A port whose frames are sound, and whose answers are whatever it was given."""

    timeout = 0.05

    def __init__(self, answers):
        self.time_s = 0.0
        self._answers = cycle(answers)
        self._waiting = b""

    @property
    def in_waiting(self):
        return len(self._waiting)

    def write(self, data):
        self.time_s += 1
        ((sequence, _, command),) = FrameReader(TO_ROBOT).feed(data)
        greetings = {"identity": "1234"} if sequence else {command: f"{command} 2 0"}
        answer = greetings.get(command) or next(self._answers)
        if isinstance(answer, bytes):
            self._waiting += answer
        else:
            self._waiting += encode(TO_HOST, 0, "b007", escape(answer))
            self._waiting += encode(TO_HOST, sequence, "b007", "ok " + escape(answer))

    def read(self, size):
        self.time_s += 1
        data, self._waiting = self._waiting[:size], self._waiting[size:]
        return data

    def close(self):
        pass


@quick
@given(st.lists(st.binary(max_size=200) | phrases | st.just("idle 0 0"), min_size=1, max_size=6))
def test_the_host_survives_any_answers(answers):
    port = StrangeRobot(answers)
    client = Client(Connection("strange", lambda: port, lambda: port.time_s))
    result = Job(client, read_maze("lecture"), None, Scenario(), warn=print).run()
    assert result["status"] == "link-lost"


@quick
@given(st.sampled_from(["job", "fault", "damaged", "map", "profile"]), documents, phrases)
@pytest.mark.slow
def test_the_host_survives_any_document_and_any_event(name, document, event):
    with slow_robot(move_s=0) as robot:
        job = BadLine(robot).job(planner="time", max_moves=100)
        commands = robot.app.commands
        read = commands.any_time["read"]
        commands.readable["strange"] = lambda: document

        def read_strangely(asked, offset):
            robot.app.journal._announce(escape(event))
            return read("strange" if asked == name else asked, offset)

        commands.any_time["read"] = read_strangely
        if name == "fault":
            robot.drive.run = None
        with suppress(BadInput, LinkLost):
            result = job.run()
            assert json.dumps(result)
            assert result["status"] in summary(result)


@pytest.mark.parametrize("flood", [b"x" * 128, b">1 " * 42, encode(TO_ROBOT, 0, "-", "hello")])
def test_a_flood_grows_nothing_on_a_robot_whose_host_never_reads(flood):
    class Port:
        read, write = staticmethod(lambda: flood), staticmethod(lambda data: 0)

    assert peak_bytes(Channel(Port(), "b007", str).serve, times=3000) < 5000


def test_an_endless_line_grows_nothing_on_the_host_and_ends_in_an_error():
    class Babbler(StrangeRobot):
        in_waiting = 1000

        def read(self, size):
            self.time_s += 0.002
            return b"<" * size

    def connect():
        port = Babbler([""])
        with pytest.raises(BadInput, match="No answer"):
            Connection("babbler", lambda: port, lambda: port.time_s)

    assert peak_bytes(connect) < 100_000  # of the two megabytes read


def test_a_document_without_end_is_refused():
    with slow_robot() as robot, pytest.raises(Refused, match="too long"):
        connect_virtual(robot).store("route", "N" * 5000)


def peak_bytes(action, times=1):
    tracemalloc.start()
    try:
        for _ in range(times):
            action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
