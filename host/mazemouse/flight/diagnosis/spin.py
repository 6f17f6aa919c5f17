"""Fits the spin in the start cell to a plain picture of that cell, with its walls and openings.

Only the shape of each sensor's view is compared, so its brightness and curve matter little.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from ..log import Log, Mount
from ..table import Column, Table
from .optics import beam_of, cast, light_from

_FEWEST_ROWS = 15
_LEAST_TURN_DEG = 270
_BENDS_DEG = np.arange(-50, 51, 2.0)
_TURN_SCALES = np.exp(np.arange(-0.99, 1, 0.015))
_GOOD_LIKENESS = 0.8
_CLEARLY_BETTER, _FAR_BETTER = 0.25, 0.8  # in likeness, summed over the sensors
_FARTHEST_CELLS = 5 / 3  # the views of an opening are all alike
_NOISE_SIGMAS = 2
_OPEN = 2  # by how many cells farther off the next wall is taken to be, beyond an opening
_BEAM_MM = 4  # a beam that passes this near a post lights it
_USUAL_CELL = (_OPEN, 0, 0, 0)
_CELLS = [cell for cell in product((0, _OPEN), repeat=4) if 0 < cell.count(0) < 4]

_Cell = tuple[int, ...]  # how far each side is beyond a wall's place, anticlockwise from ahead


class SpinFit(NamedTuple):
    turn_scale: float  # the true angle over that which the robot reckoned
    bends_deg: list[float | None]  # anticlockwise, for each sensor whose view fits
    is_mirrored: bool  # each sensor saw what its opposite should have; the rest allows for that


def fit_spin(spin: Table, log: Log) -> SpinFit | None:
    """None if the log has too little of the spin, or the views are not of a start cell."""
    if any("echo" in mount for mount in log.mounts):  # a sonar's view does not show its aim
        return None
    if not (log.light or log.has_ranges):  # nor does one that is only on or off
        return None
    start_rad = (1 - log.map.start_heading) * np.pi / 2
    turned_rad = np.unwrap((np.radians(spin.heading_deg) - start_rad + 1) % (2 * np.pi)) - 1
    if len(spin) < _FEWEST_ROWS or np.degrees(np.ptp(turned_rad)) < _LEAST_TURN_DEG:
        return None
    seen = views_in(spin, log)
    scales = np.ones(1) if log.has_gyro else _TURN_SCALES
    headings_rad = scales[:, None, None] * turned_rad
    (score, fit), (mirrored_score, mirrored) = (
        _fit(scales, headings_rad, seen, log, is_mirrored) for is_mirrored in (False, True)
    )
    # A thinned log can catch a slow spin at the same few headings, which spoils a sensor's fit.
    unfit = mirrored.bends_deg.count(None)
    is_plain = not unfit or (unfit == 1 and fit.bends_deg.count(None) == len(fit.bends_deg))
    margin = _CLEARLY_BETTER if is_plain else _FAR_BETTER
    if unfit < len(mirrored.bends_deg) and mirrored_score > score + margin:
        return mirrored
    return fit if len(fit.bends_deg) - fit.bends_deg.count(None) >= 2 else None


def views_in(spin: Table, log: Log) -> list[Column]:
    """For each sensor, the fourth root of the light, or of that from a wall at its range."""
    readings = [spin.sensor(sensor) for sensor in log.sensors]
    if not log.light:
        farthest_mm = _FARTHEST_CELLS * log.map.geometry.cell_mm
        readings = [light_from(np.minimum(ranges_mm, farthest_mm)) for ranges_mm in readings]
    for light in log.light:  # the root would magnify its noise
        sensor = light["sensor"]
        readings[sensor] = np.maximum(readings[sensor], _NOISE_SIGMAS * light["noise"])
    return [light**0.25 for light in readings]


def _fit(
    scales: Column, headings_rad: Column, seen: list[Column], log: Log, is_mirrored: bool
) -> tuple[float, SpinFit]:
    """The best, and its score."""
    mounts = log.mounts[::-1] if is_mirrored else log.mounts

    def likeness_to(cell: _Cell, bends_deg: Column) -> Column:
        """By sensor, turn scale and bend."""
        views = [_view(mount, headings_rad, bends_deg, cell, log) for mount in mounts]
        return np.array([_correlation(*pair) for pair in zip(views, seen, strict=True)])

    def score_of(cell: _Cell) -> float:
        unbent = likeness_to(cell, np.zeros(1)).sum(axis=0).max()
        return float(unbent + _CLEARLY_BETTER * (cell == _USUAL_CELL))

    likeness = likeness_to(max(_CELLS, key=score_of), _BENDS_DEG)
    # One sensor may be bent, but hardly all: so the scale goes by those that look nearly straight.
    penalty = 0.1 * np.minimum(abs(_BENDS_DEG) / 20, 1)
    scores = (likeness - penalty).max(axis=2).sum(axis=0)
    scale = scores.argmax()
    bends_deg = [
        float(_BENDS_DEG[by_bend.argmax()]) if by_bend.max() > _GOOD_LIKENESS else None
        for by_bend in likeness[:, scale]
    ]
    return scores[scale], SpinFit(float(scales[scale]), bends_deg, is_mirrored)


def _view(mount: Mount, headings_rad: Column, bends_deg: Column, cell: _Cell, log: Log) -> Column:
    """As `views_in` would give, for each bend. Headings count from the one that it began with."""
    geometry = log.map.geometry
    ahead_mm, left_mm, cos, sin = beam_of(mount, headings_rad, bends_deg[:, None])
    (end_mm, to_end), (side_mm, to_side) = (
        cast(ahead_mm, cos, geometry),
        cast(left_mm, sin, geometry),
    )
    misses_post = abs(end_mm - side_mm) * to_end * to_side > geometry.wall_mm / 2 + _BEAM_MM
    beyond_mm = misses_post * geometry.cell_mm
    end_mm = end_mm + beyond_mm * np.where(cos > 0, cell[0], cell[2]) / to_end
    side_mm = side_mm + beyond_mm * np.where(sin > 0, cell[1], cell[3]) / to_side
    distance_mm = np.minimum(end_mm, side_mm)
    facing = np.where(end_mm < side_mm, to_end, to_side) if log.light else 1.0
    faintest = light_from(_FARTHEST_CELLS * geometry.cell_mm)
    return np.maximum(light_from(distance_mm, facing), faintest) ** 0.25


def _correlation(views: Column, seen: Column) -> Column:
    views, seen = views - views.mean(axis=-1, keepdims=True), seen - seen.mean()
    spread = np.linalg.norm(views, axis=-1) * np.linalg.norm(seen)
    return np.asarray(views @ seen / np.maximum(spread, 1e-9))
