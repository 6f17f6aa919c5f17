"""`mazemouse robot check` and `calibrate`"""

import json
import sys
from dataclasses import asdict
from typing import Annotated, Any

import typer

from ..errors import BadInput
from ..robot.bringup import BringUp, Finding
from ..robot.link.client import Client
from ..run.results import FORMAT, describe_fault
from . import options
from .robot import robot_at_rest

Show = Annotated[bool, typer.Option("--show", help="Only show what is stored; do not move.")]
Forget = Annotated[
    bool, typer.Option("--forget", help="Drop all that was measured, and go by the profile.")
]


def check(
    port: options.Port = None, baud: options.Baud = None, as_json: options.Json = False
) -> None:
    """Check the buttons, LEDs, sensors, encoders and motors, a step at a time.

    You answer with the robot's buttons. What can be corrected is stored on the robot.
    """
    screen = sys.stderr if as_json else sys.stdout
    width = 48

    def say(text: str) -> None:
        print(f"\r{'':{width}}\r{text}" if screen.isatty() else text, file=screen, flush=True)

    def show(readings: list[int]) -> None:
        if screen.isatty():
            text = "  left {:6}   front {:6}   right {:6}".format(*readings)
            print(f"\r{text:{width}}", end="", file=screen, flush=True)

    def report(finding: Finding) -> None:
        say(f"  {finding.verdict:<10} {finding.part}: {finding.message}")

    with robot_at_rest(port, baud) as client:
        bring_up = BringUp(client, say, show, report)
        bring_up.run()
    passed = all(finding.verdict != "fault" for finding in bring_up.findings)
    if as_json:
        findings = [asdict(finding) for finding in bring_up.findings]
        print(
            json.dumps(
                {"format": FORMAT, "status": "ok" if passed else "fault", "findings": findings}
            )
        )
    else:
        say("Next: mazemouse robot calibrate" if passed else "Mend each fault, and check again.")
    if not passed:
        raise typer.Exit(1)


def calibrate(
    port: options.Port = None,
    baud: options.Baud = None,
    show: Show = False,
    forget: Forget = False,
    as_json: options.Json = False,
) -> None:
    """Measure the sensors, the motors and the track, and store them on the robot.

    Put the robot in the start cell, tail to the wall: it spins there. To do that unplugged,
    hold both buttons for a second, then plug in and use --show.
    """
    with robot_at_rest(port, baud) as client:
        if forget:
            client.ask("forget adjustments")
            client.ask("forget calibration")
            print("Forgotten. Restart the robot to go by its profile.", file=sys.stderr)
            return
        if not show and client.perform("calibrate")["status"] != "ok":
            fault = client.read_fault()
            print(
                json.dumps({"format": FORMAT, "status": "crashed", "fault": fault})
                if as_json
                else f"It failed: {describe_fault(fault or {})}. Run 'mazemouse robot check'."
            )
            raise typer.Exit(1)
        measured = _read_measurements(client)
    print(
        json.dumps({"format": FORMAT, "status": "ok", **measured}) if as_json else _table(measured)
    )


def _read_measurements(client: Client) -> dict[str, Any]:
    adjustments, sensors = client.read("adjustments"), client.read("calibration")
    if not (adjustments and "motors" in adjustments and sensors):
        raise BadInput(
            "The robot holds no calibration. Hold both its buttons, or leave --show out."
        )
    profile = client.read_profile()
    motors = profile["motors"]
    spare_v = motors["battery_v"] - motors["dead_band_v"]
    return {
        "full_speed_mm_s": round(motors["speed_mm_s_per_v"] * spare_v, 1),
        "dead_band_duty": round(motors["dead_band_v"] / motors["battery_v"], 4),
        "time_constant_s": motors["time_constant_s"],
        "track_mm": profile["wheels"]["track_mm"],
        "sensor_gains": sensors["gains"],
        "sensor_aims_deg": sensors["aims_deg"],
    }


def _table(measured: dict[str, Any]) -> str:
    gains = ", ".join(f"{gain / 1e6:.0f}" for gain in measured["sensor_gains"])
    aims = ", ".join(f"{aim:.1f}" for aim in measured["sensor_aims_deg"])
    return (
        f"Speed at full duty  {measured['full_speed_mm_s']:.0f} mm/s\n"
        f"Dead band           {measured['dead_band_duty']:.1%} of full duty\n"
        f"Time constant       {1000 * measured['time_constant_s']:.0f} ms\n"
        f"Effective track     {measured['track_mm']:.2f} mm\n"
        f"Sensor gains        {gains} million (left, front, right)\n"
        f"Sensor aims         {aims} degrees\n"
        "They are stored on the robot."
    )
