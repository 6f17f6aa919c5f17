"""What bring-up has stored on a robot: reading it beside the profile, and forgetting it."""

from __future__ import annotations

from contextlib import suppress
from statistics import median
from typing import TypedDict

from mazemouse_firmware.parts import mounts_of

from ...errors import BadInput
from ...profiles import Profile, checked_profile
from ..link.client import Client
from ..link.connection import Refused
from .findings import Measurement, measured

COUNT_TOLERANCE = 0.05  # a push by hand is good to about 1%

_WIRED = ("left_motor", "right_motor", "left_encoder", "right_encoder")
_MOST_DEAD_BAND = 0.12  # of full duty: builders have measured up to 0.6 V of 8
_MOST_AIM_ERROR_DEG = 8
_MOST_GAIN_RATIO = 3


class Calibrated(TypedDict):
    full_speed_mm_s: float
    dead_band_duty: float
    time_constant_s: float
    track_mm: float
    sensor_gains: list[float]
    sensor_aims_deg: list[float]


def read_deployed(client: Client) -> Profile | None:
    """The profile with no measurements laid over it. Older firmware cannot tell."""
    try:
        return checked_profile(client.read("deployed"))
    except Refused:
        return None


def store_wiring(client: Client, polarity: dict[str, int], counts_per_turn: int | None) -> None:
    """With no count, the one in force stays."""
    wiring = {name: polarity[name] for name in _WIRED}
    if counts_per_turn is None:
        with suppress(Refused):  # older firmware insists on one
            return client.store("wiring", wiring)
        counts_per_turn = round(client.read_profile()["wheels"]["counts_per_turn"])
    client.store("wiring", {**wiring, "counts_per_turn": counts_per_turn})


def forget_calibration(client: Client) -> None:
    """What `check` corrected stays, since the robot would hit a wall without it.

    A count goes only once the profile agrees with it, and so has the more exact figure.
    """
    adjustments, deployed = client.read("adjustments") or {}, read_deployed(client)
    count = adjustments.get("wheels", {}).get("counts_per_turn")
    if (
        count
        and deployed
        and abs(count / deployed["wheels"]["counts_per_turn"] - 1) <= COUNT_TOLERANCE
    ):
        count = None
    forget_everything(client)
    if "polarity" in adjustments:
        store_wiring(client, adjustments["polarity"], count)


def forget_everything(client: Client) -> None:
    client.ask("forget adjustments")
    client.ask("forget calibration")


def read_calibration(client: Client) -> tuple[Calibrated, list[Measurement]]:
    """The figures, and the same beside what the profile led one to expect."""
    adjustments, sensors = client.read("adjustments"), client.read("calibration")
    if not (adjustments and "motors" in adjustments and sensors):
        raise BadInput(
            "The robot holds no calibration. Hold both its buttons, or leave --show out."
        )
    profile = client.read_profile()
    motors = profile["motors"]
    figures: Calibrated = {
        "full_speed_mm_s": round(_full_speed_mm_s(profile), 1),
        "dead_band_duty": round(motors["dead_band_v"] / motors["battery_v"], 4),
        "time_constant_s": motors["time_constant_s"],
        "track_mm": profile["wheels"]["track_mm"],
        "sensor_gains": sensors["gains"],
        "sensor_aims_deg": sensors["aims_deg"],
    }
    return figures, _of_motors(figures, read_deployed(client)) + _of_sensors(figures, profile)


def _full_speed_mm_s(profile: Profile) -> float:
    motors = profile["motors"]
    return float(motors["speed_mm_s_per_v"] * (motors["battery_v"] - motors["dead_band_v"]))


def _of_motors(figures: Calibrated, deployed: Profile | None) -> list[Measurement]:
    def around(nominal: float | None, low: float, high: float) -> tuple[float | None, float | None]:
        return (nominal * low, nominal * high) if nominal else (None, None)

    speed_mm_s = _full_speed_mm_s(deployed) if deployed else None
    time_constant_ms = 1000 * deployed["motors"]["time_constant_s"] if deployed else None
    track_mm = deployed["wheels"]["track_mm"] if deployed else None
    return [
        measured(
            "Speed at full duty",
            figures["full_speed_mm_s"],
            "mm/s",
            *around(speed_mm_s, 0.75, 1.25),
            if_low="Charge the battery. If it is full, the gears are slower than the profile's.",
            if_high="The gears are faster than the profile's, or the battery has more cells.",
        ),
        measured(
            "Dead band",
            100 * figures["dead_band_duty"],
            "% duty",
            high=100 * _MOST_DEAD_BAND,
            if_high="Charge the battery, and see that no wheel rubs.",
            decimals=1,
        ),
        measured(
            "Time constant",
            1000 * figures["time_constant_s"],
            "ms",
            *around(time_constant_ms, 0.5, 1.6),
            if_low="The motors or the mass are not the profile's. Mend [motors] and [body].",
            if_high="The battery sags or the tyres slip. Charge it, and wipe them.",
        ),
        measured(
            "Effective track",
            figures["track_mm"],
            "mm",
            *around(track_mm, 0.94, 1.11),
            if_low="Measure the wheels and the track again, and run 'mazemouse robot check'.",
            decimals=1,
        ),
    ]


def _of_sensors(figures: Calibrated, profile: Profile) -> list[Measurement]:
    rows, gains = [], figures["sensor_gains"]
    for mount, gain, aim_deg in zip(
        mounts_of(profile), gains, figures["sensor_aims_deg"], strict=True
    ):
        name = mount["name"].capitalize()
        rows += [
            measured(
                f"{name} sensor's aim",
                aim_deg,
                "degrees",
                mount["aim_deg"] - _MOST_AIM_ERROR_DEG,
                mount["aim_deg"] + _MOST_AIM_ERROR_DEG,
                if_low="It points too far to the right. Bend it back, and calibrate again.",
                if_high="It points too far to the left. Bend it back, and calibrate again.",
                decimals=1,
            ),
            measured(
                f"{name} sensor's gain",
                gain / (median(gains) or 1),
                "of the median",
                1 / _MOST_GAIN_RATIO,
                _MOST_GAIN_RATIO,
                if_low="Point its emitter and detector at one spot, and check their resistors.",
                if_high="Sleeve its emitter, so that no light leaks straight to the detector.",
                decimals=2,
            ),
        ]
    return rows
