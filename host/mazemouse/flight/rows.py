"""The recorder's rows in everyday units. docs/flight-log.md gives the layout."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pydantic import PositiveFloat
from typing_extensions import TypedDict  # pydantic cannot read the one in Python 3.11

Column = NDArray[np.float64]
Words = NDArray[np.uint16]

FIRST_SENSOR = 17
_NO_VERDICT = 0xFFFF
_MOST_MM = 15_000  # beyond the largest maze, so a place past this is one below zero

# What one step of a word is worth. These belong to the format, whatever the tick comes to use.
_TICK_HZ = 250
_SHARE = 1 / 2**14
_MM = 1 / 4
_FINE_MM = 1 / 64
_DEG = 360 / 2**16
_MM_S = _TICK_HZ / 2**10
_DEG_S = _TICK_HZ * 360 / 2**20
_DUTY = 1 / 2**12


class Wheels(TypedDict):
    diameter_mm: PositiveFloat
    track_mm: PositiveFloat
    counts_per_turn: PositiveFloat


@dataclass(frozen=True)
class Rows:
    """A value for each row. Poses are the robot's own estimate; angles are anticlockwise."""

    t_s: Column
    moves: Column  # that the search had decided on
    x_mm: Column
    y_mm: Column
    heading_deg: Column
    off_path_mm: Column  # to the left
    speed_demand_mm_s: Column
    speed_mm_s: Column  # by the encoders
    turn_demand_deg_s: Column
    turn_deg_s: Column  # by the gyro, if there is one
    wheel_turn_deg_s: Column  # by the encoders
    left_duty: Column  # 1 is full
    right_duty: Column
    corrected_ahead_mm: Column  # totals since the robot was switched on
    corrected_left_mm: Column
    distance_scale: Column  # as learnt: the true distance over that by the profile's wheels
    readings: Column  # these two have a column for each sensor
    expected: Column  # 0 for an opening, and NaN where the robot could not say

    @property
    def duty(self) -> Column:
        """Of the motor that works harder."""
        return np.maximum(abs(self.left_duty), abs(self.right_duty))

    @property
    def is_at_full_duty(self) -> NDArray[np.bool_]:
        return self.duty > 0.995

    def __len__(self) -> int:
        return len(self.t_s)

    def __getitem__(self, which: slice | NDArray[np.bool_]) -> Rows:
        return Rows(**{name: column[which] for name, column in vars(self).items()})


def rows_from(words: Words, wheels: Wheels) -> Rows:
    """`words` has a line for each row."""
    plain, signed = words.astype(np.float64), words.view(np.int16).astype(np.float64)
    place_mm = plain[:, 3:5] * _MM
    place_mm[place_mm > _MOST_MM] -= 2**16 * _MM
    count_deg = 180 * wheels["diameter_mm"] / wheels["counts_per_turn"] / wheels["track_mm"]
    expected = plain[:, FIRST_SENSOR + 1 :: 2]
    return Rows(
        t_s=(plain[:, 0] + plain[:, 1] * 2**16) / 1000,
        moves=plain[:, 2],
        x_mm=place_mm[:, 0],
        y_mm=place_mm[:, 1],
        heading_deg=plain[:, 5] * _DEG,
        off_path_mm=signed[:, 6] * _FINE_MM,
        speed_demand_mm_s=signed[:, 7] * _MM_S,
        speed_mm_s=signed[:, 8] * _MM_S,
        turn_demand_deg_s=signed[:, 9] * _DEG_S,
        turn_deg_s=signed[:, 10] * _DEG_S,
        wheel_turn_deg_s=signed[:, 11] * _TICK_HZ * count_deg,
        left_duty=np.clip(signed[:, 12] * _DUTY, -1, 1),
        right_duty=np.clip(signed[:, 13] * _DUTY, -1, 1),
        corrected_ahead_mm=signed[:, 14] * _MM,
        corrected_left_mm=signed[:, 15] * _MM,
        distance_scale=1 + signed[:, 16] * _SHARE,
        readings=plain[:, FIRST_SENSOR::2],
        expected=np.where(expected == _NO_VERDICT, np.nan, expected),
    )
