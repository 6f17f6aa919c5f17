"""How closely a robot followed a test move."""

from typing import TypedDict

import numpy as np

from .rows import FULL_DUTY, harder_duty, is_driven
from .table import Column, Table


class MoveResponse(TypedDict):
    """By the robot's own encoders and gyro. An error is the root mean square over the move."""

    seconds: float
    distance_mm: float
    turned_deg: float
    speed_error_mm_s: float
    turn_error_deg_s: float
    most_off_path_mm: float
    most_duty: float
    full_duty_s: float


def response_of(rows: Table) -> MoveResponse:
    """There must be at least one row."""
    steps_s = np.diff(rows.t_s, prepend=rows.t_s[0])
    heading_rad = np.unwrap(np.radians(rows.heading_deg))
    along_mm = np.diff(rows.x_mm) * np.cos(heading_rad[1:])
    along_mm += np.diff(rows.y_mm) * np.sin(heading_rad[1:])
    return MoveResponse(
        seconds=round(float(steps_s[is_driven(rows)].sum()), 3),
        distance_mm=round(float(along_mm.sum()), 1),
        turned_deg=round(float(np.degrees(heading_rad[-1] - heading_rad[0])), 1),
        speed_error_mm_s=_rms(rows.speed_mm_s - rows.speed_demand_mm_s),
        turn_error_deg_s=_rms(rows.turn_deg_s - rows.turn_demand_deg_s),
        most_off_path_mm=round(float(np.abs(rows.off_path_mm).max()), 1),
        most_duty=round(float(harder_duty(rows).max()), 2),
        full_duty_s=round(float(steps_s[harder_duty(rows) > FULL_DUTY].sum()), 3),
    )


def _rms(errors: Column) -> float:
    return round(float(np.sqrt(np.mean(errors**2))), 1)
