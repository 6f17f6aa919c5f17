"""A wall sensor: a narrow beam, the light that comes back, and the converter that reads it."""

from __future__ import annotations

from math import cos, pi, radians, sin

from ..streams import stream
from .build import Build, SensorBuild
from .chassis import SEES_ONLY_WALLS
from .venue import Venue

REACH_MM = 720.0  # a wall farther off adds less than the noise
BRIGHTNESS = 1.28e8
LENS_OFFSET_MM = 29.6
FOLD_BACK_MM = 15.0
FULL_SCALE = 65535

_RAYS = ((radians(-4), 0.25), (0.0, 0.5), (radians(4), 0.25))  # off the axis; share of the light
_FLICKER_RAD_S = 2 * pi * 100
_FLICKER_SHARE = 0.2


def ray_counts(distance_mm: float, cos_incidence: float) -> float:
    """What a front sensor would read if all its light took this one ray."""
    if distance_mm < FOLD_BACK_MM:  # the spot slides out of the detector's view
        return ray_counts(FOLD_BACK_MM, cos_incidence) * distance_mm / FOLD_BACK_MM
    return BRIGHTNESS * cos_incidence / (distance_mm + LENS_OFFSET_MM) ** 2


class WallSensor:
    def __init__(self, build: SensorBuild, venue: Venue) -> None:
        self._build = build
        self._aim_rad = radians(build.aim_deg)
        self._cast = venue.space.segment_query_first
        self._reflectance = venue.reflectance

    def reflection(self, x_mm: float, y_mm: float, heading_rad: float) -> float:
        """The counts that the emitter adds, with the robot at this pose."""
        origin = x, y = self._origin(x_mm, y_mm, heading_rad)
        counts = 0.0
        for off_axis_rad, share in _RAYS:
            angle = heading_rad + self._aim_rad + off_axis_rad
            dx, dy = cos(angle), sin(angle)
            hit = self._cast(origin, (x + REACH_MM * dx, y + REACH_MM * dy), 0, SEES_ONLY_WALLS)
            if hit:
                shape, _, (nx, ny), fraction = hit
                light = ray_counts(fraction * REACH_MM, abs(nx * dx + ny * dy))
                counts += share * self._reflectance[shape] * light
        return counts * self._build.gain

    def range_mm(self, x_mm: float, y_mm: float, heading_rad: float) -> float:
        """How far the middle of the beam goes."""
        x, y = self._origin(x_mm, y_mm, heading_rad)
        angle = heading_rad + self._aim_rad
        end = (x + REACH_MM * cos(angle), y + REACH_MM * sin(angle))
        hit = self._cast((x, y), end, 0, SEES_ONLY_WALLS)
        return REACH_MM * (hit.alpha if hit else 1)

    def _origin(self, x_mm: float, y_mm: float, heading_rad: float) -> tuple[float, float]:
        ahead, left = self._build.x_mm, self._build.y_mm
        c, s = cos(heading_rad), sin(heading_rad)
        return x_mm + ahead * c - left * s, y_mm + ahead * s + left * c


class Converter:
    """The Pico's 12-bit ADC, reading a detector under the venue's lights."""

    def __init__(self, build: Build, seed: int) -> None:
        self._ambient = build.ambient_counts
        self._noise = build.noise
        self._gauss = stream(seed, "light").gauss

    def read_u16(self, reflection: float, time_s: float) -> int:
        light = reflection + self._ambient * (1 + _FLICKER_SHARE * sin(_FLICKER_RAD_S * time_s))
        counts = int(self._gauss(light, self._noise * (0.01 * light + 45)))
        if not 0 <= counts <= FULL_SCALE:
            return 0 if counts < 0 else FULL_SCALE
        return counts & 0xFFF0 | counts >> 12
