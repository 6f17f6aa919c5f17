"""Signs that the wheels do not measure what the robot really does: a wrong scale, or a skid."""

import numpy as np

from mazemouse_firmware.states import FaultCode

from .finding import Cause, Finding
from .flight import Flight, seconds_of
from .gyro import may_have_drifted, turns_at_rest
from .hall import has_doubtful_walls, has_even_walls

_TYRE_MM = 7  # about the width of one, by which the track is less than that across the tyres
_USUAL_SCALE = 0.98  # tyres scrub in a spin, so that the track seems a little wider than it is
_WRONG_BY_SPIN, _WRONG_AS_LEARNT = 0.10, 0.05
_WRONG_BY_GYRO = 0.15  # any less, and a skid or a drift in that spin may be why
_HINT = 0.035  # of a scale that is being learnt
_LEAST_SAMPLED = 0.1  # of a turn
_SLIPPING_DEG_S = 250
_SLIPPING_S = 0.08
_GRAVITY_MM_S2 = 9810
_MISLED_MM = 10  # of corrections, which a gyro makes needless in a mere skid
_FEWEST_CELLS = 3
_FEWEST_SPIN_ROWS = 6
_SHIFTED_MM = 6  # more than the walls usually correct in that time
_SCALE_ADVICE = (
    "Check diameter_mm and counts_per_turn in the profile, and the motors' gear ratio. "
    "'mazemouse robot move --mm 1000' and a ruler give the scale."
)
_SKID_ADVICE = "Wipe the tyres and the floor. Then lower --speed, or grip_mm_s2 in the profile."


def wrong_scale(flight: Flight) -> Finding | None:
    """A ruler gives the track well, so a spin that comes out wrong tells of the wheels."""
    robot = flight.log.robot
    turn_scale = _turn_scale(flight)
    if turn_scale is None:
        return None
    true_track_mm = robot["body"]["across_tyres_mm"] - _TYRE_MM
    by_spin = turn_scale * true_track_mm / robot["wheels"]["track_mm"] / _USUAL_SCALE
    learnt = flight.before.distance_scale[-1] if flight.before else 1.0
    # A calibration puts any error into the track. But wide tyres, too, give another track.
    if flight.log.has_gyro:
        is_plain = abs(np.log(by_spin)) > _WRONG_BY_GYRO
    else:
        is_plain = abs(turn_scale - 1) > _WRONG_AS_LEARNT
    is_borne_out = is_plain or np.sign(by_spin - 1) * (learnt - 1) > _HINT
    if abs(np.log(by_spin)) > _WRONG_BY_SPIN and is_borne_out:
        scale, sign = by_spin, f"A spin took it {by_spin:.2f} times as far round as it should."
    elif (
        abs(learnt - 1) > _WRONG_AS_LEARNT
        and np.sign(learnt - 1) * (by_spin - 1) > _WRONG_AS_LEARNT
    ):
        scale, sign = learnt, f"The walls had already taught it a scale of {learnt:.3f}."
    else:
        return None
    diameter_mm = robot["wheels"]["diameter_mm"]
    return Finding(
        Cause.DISTANCE_SCALE,
        f"The distance scale is wrong: the robot goes about {abs(scale - 1):.0%} "
        f"{'farther' if scale > 1 else 'less far'} than it thinks.",
        [sign, f"The wheels act as if {scale * diameter_mm:.1f} mm across, not {diameter_mm:g}."],
        _SCALE_ADVICE,
        chart="corrections",
    )


def said_to_be_wrong(flight: Flight) -> Finding | None:
    if flight.code != FaultCode.WRONG_WHEELS:
        return None
    finding = "The wheels do not move the robot as the profile says."
    return Finding(Cause.DISTANCE_SCALE, finding, [flight.its_word], _SCALE_ADVICE)


def _turn_scale(flight: Flight) -> float | None:
    """The true angle of a spin over that by the wheels."""
    log, wheels = flight.log, flight.log.robot["wheels"]
    if log.has_gyro:
        by_wheels = log.spun_counts / wheels["counts_per_turn"]
        by_wheels *= wheels["diameter_mm"] / wheels["track_mm"] / 2
        if min(log.spun_turns, by_wheels) <= _LEAST_SAMPLED:
            return None
        # Those samples may take in a skid, which the steady part of the first spin then shows up.
        scale, spin = log.spun_turns / by_wheels, flight.spin[len(flight.spin) // 3 :]
        if scale < 1 and len(spin) >= _FEWEST_SPIN_ROWS and spin.wheel_turn_deg_s.sum() > 0:
            by_rows = float(spin.turn_deg_s.sum() / spin.wheel_turn_deg_s.sum())
            return by_rows if abs(by_rows - 1) < abs(scale - 1) / 3 else scale
        return scale
    if flight.has_started:
        return log.turn_scale
    return flight.spin_fit.turn_scale * log.turn_scale if flight.spin_fit else None


def skid_by_gyro(flight: Flight) -> Finding | None:
    rows = flight.lead_up
    apart_deg_s = abs(rows.wheel_turn_deg_s - rows.turn_deg_s)
    slipping = apart_deg_s > _SLIPPING_DEG_S + 0.15 * abs(rows.turn_deg_s)
    if not (flight.log.has_gyro and flight.has_started) or seconds_of(rows, slipping) < _SLIPPING_S:
        return None
    # A robot that something else has led astray runs into a wall, where its wheels slip too.
    was_misled = has_doubtful_walls(flight) or flight.shifted_mm > _MISLED_MM
    if may_have_drifted(flight) or (flight.was_searching and was_misled):
        return None
    first = int(np.argmax(slipping))
    return Finding(
        Cause.SKID,
        "The tyres skidded.",
        [
            f"The wheels gave a turn of {rows.wheel_turn_deg_s[first]:.0f} degrees a second, when "
            f"the gyro felt {rows.turn_deg_s[first]:.0f}.",
            f"They disagreed for {seconds_of(rows, slipping):.2f} s in all.",
        ],
        _SKID_ADVICE,
        rows.t_s[first],
        "turning",
    )


def _leaves_only_a_skid(flight: Flight) -> bool:
    """Whether it went astray at a stroke, after a sound start, with nothing else to suspect."""
    went_astray = flight.was_lost or flight.code == FaultCode.OFF_HEADING
    cells = sum(crossing.t_s <= flight.trouble_s for crossing in flight.log.trail)
    is_relapse = flight.first_lost_s < flight.trouble_s
    if not went_astray or is_relapse or cells < _FEWEST_CELLS or turns_at_rest(flight):
        return False
    if not flight.was_searching:
        return True
    # A search is the first to meet each wall, and a dull or a missing one can mislead it as much.
    if flight.log.has_gyro or has_doubtful_walls(flight):  # a gyro would have felt the skid
        return False
    return flight.shifted_mm >= (_SHIFTED_MM if has_even_walls(flight) else 2 * _SHIFTED_MM)


def likely_skid(flight: Flight) -> Finding | None:
    """Encoders cannot feel a skid or a knock, so all that either leaves is being lost."""
    rows = flight.lead_up[flight.lead_up.t_s > flight.trouble_s - 1.2]
    if len(rows) <= 3 or not _leaves_only_a_skid(flight):
        return None
    cornering = abs(rows.speed_demand_mm_s * np.radians(rows.turn_demand_deg_s))
    speeding = np.max([abs(np.gradient(it, rows.t_s)) for it in flight.wheel_demands(rows)], axis=0)
    load_g = np.maximum(cornering, speeding) / _GRAVITY_MM_S2
    hardest = int(np.argmax(load_g))
    return Finding(
        Cause.SKID,
        "The robot probably skidded, unless something knocked it.",
        [
            f"It went astray {flight.trouble_s - rows.t_s[hardest]:.1f} s "
            f"after it asked {load_g[hardest]:.2f} g of its tyres.",
            f"The walls had just corrected its place by {flight.shifted_mm:.0f} mm.",
            "Its motors, sensors and distance scale show nothing wrong.",
        ],
        _SKID_ADVICE,
        rows.t_s[hardest],
        "corrections",
    )
