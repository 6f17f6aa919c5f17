"""The link to a simulated robot in this process."""

from collections.abc import Callable
from typing import Any

from mazemouse_sim.robot import VirtualRobot

from ...errors import BadInput
from .client import Client
from .connection import Connection


def connect_virtual(robot: VirtualRobot, open_port: Callable[[], Any] | None = None) -> Client:
    """A client that waits on the simulated clock, so that a seed repeats exactly."""
    try:
        opener = open_port or robot.open_port
        return Client(Connection("the simulator", opener, lambda: robot.time_s, robot.wait))
    except BadInput:
        if robot.error is None:
            raise
        raise RuntimeError("The firmware did not boot.") from robot.error
