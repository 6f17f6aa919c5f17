"""Draws one real robot and one venue from the spread of docs/simulator.md."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any

from ..streams import stream


class Scatter:
    """Uniform draws whose ranges are scaled by `spread`."""

    def __init__(self, seed: int, name: str, spread: float) -> None:
        self._random: Random = stream(seed, name)
        self._spread = spread

    def plus(self, nominal: float, either_way: float) -> float:
        return nominal + either_way * self._spread * self._random.uniform(-1, 1)

    def at_least_zero(self, nominal: float, either_way: float) -> float:
        return max(self.plus(nominal, either_way), 0.0)

    def times(self, nominal: float, percent: float) -> float:
        # A wild spread makes a poor robot, never one of negative mass.
        return nominal * max(self.plus(1, percent / 100), 0.05)


@dataclass(frozen=True)
class MotorBuild:
    speed_mm_s_per_v: float
    rotor_kg_m2: float
    dead_band_v: float
    backlash_mm: float
    wheel_diameter_mm: float


@dataclass(frozen=True)
class SensorBuild:
    x_mm: float
    y_mm: float
    aim_deg: float
    gain: float


@dataclass(frozen=True)
class Build:
    """The truth about one robot, which its firmware never sees."""

    motors: tuple[MotorBuild, ...]  # left, right
    sensors: tuple[SensorBuild, ...]  # left, front, right
    battery_v: float
    battery_ohm: float
    track_mm: float
    mass_kg: float
    yaw_inertia_kg_m2: float
    tyre_friction: float
    ambient_counts: float
    gyro_bias_deg_s: float
    gyro_scale: float
    noise: float  # 1 for the noise of the table


SIDE_SENSOR_GAIN = 0.58


def draw_build(profile: dict[str, Any], seed: int, spread: float) -> Build:
    scatter = Scatter(seed, "build", spread)
    motors, wheels, body, sensors = (
        profile[table] for table in ("motors", "wheels", "body", "sensors")
    )
    diameter_mm = scatter.times(wheels["diameter_mm"], 0.3)
    mismatch = scatter.plus(0, 0.0015)
    side_x, side_y, side_aim = sensors["side_x_mm"], sensors["side_y_mm"], sensors["side_aim_deg"]
    return Build(
        motors=tuple(
            MotorBuild(
                speed_mm_s_per_v=scatter.times(motors["speed_mm_s_per_v"], 8),
                rotor_kg_m2=scatter.times(5e-8, 20),
                dead_band_v=scatter.at_least_zero(motors["dead_band_v"], 0.1),
                backlash_mm=scatter.at_least_zero(0.3, 0.2),
                wheel_diameter_mm=diameter_mm * (1 + share * mismatch),
            )
            for share in (0.5, -0.5)
        ),
        sensors=tuple(
            SensorBuild(x_mm, y_mm, scatter.plus(aim_deg, 2), scatter.times(gain, 30))
            for x_mm, y_mm, aim_deg, gain in (
                (side_x, side_y, side_aim, SIDE_SENSOR_GAIN),
                (sensors["front_x_mm"], 0, 0, 1),
                (side_x, -side_y, -side_aim, SIDE_SENSOR_GAIN),
            )
        ),
        battery_v=scatter.at_least_zero(motors["battery_v"], 0.8),
        battery_ohm=0.8,
        track_mm=scatter.times(wheels["track_mm"], 1),
        mass_kg=scatter.times(body["mass_g"] / 1000, 15),
        yaw_inertia_kg_m2=scatter.times(body["yaw_inertia_kg_m2"], 15),
        tyre_friction=scatter.at_least_zero(0.75, 0.15),
        ambient_counts=scatter.at_least_zero(4000, 4000),
        gyro_bias_deg_s=scatter.plus(0, 2),
        gyro_scale=scatter.times(1, 1),
        noise=max(spread, 1.0) if spread else 0.0,
    )
