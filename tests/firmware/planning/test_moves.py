"""Routes compiled to straights and turns, checked by hand and by drawing them."""

from math import dist, radians
from random import Random

import pytest

from mazemouse.profiles import load_profile
from mazemouse_firmware.maze.directions import STEP_X, STEP_Y
from mazemouse_firmware.maze.routes import from_letters
from mazemouse_firmware.motion.path.builder import PathBuilder
from mazemouse_firmware.planning import racing_turns, turns
from mazemouse_firmware.planning.limits import Limits
from mazemouse_firmware.planning.moves import compile_route
from mazemouse_firmware.planning.pace import LEVELS, Pace
from mazemouse_firmware.planning.plan import timetable_for

NAMED = [*vars(turns).values(), *vars(racing_turns).values()]
TURNS = {turn.name: turn for turn in NAMED if isinstance(turn, turns.Turn)}


def spoken(letters):
    legs = compile_route(from_letters(letters))
    return ", ".join(f"{steps} {turn}{' LR'[hand]}".strip() for steps, turn, hand in legs)


@pytest.mark.parametrize(
    ("letters", "legs"),
    [
        ("NNN", "2 finish"),
        ("NNEE", "1 large 90R, 1 finish"),
        ("NNWSS", "1 180L, 1 finish"),
        ("NNENEE", "1 45 inR, 1 45 outR, 1 finish"),
        ("NNESEE", "1 135 inR, 0 45 outL, 1 finish"),
        ("NNENWNN", "1 45 inR, 0 diagonal 90L, 0 45 outR, 1 finish"),
    ],
)
def test_known_routes(letters, legs):
    assert spoken(letters) == legs


def test_any_route_is_drawn_to_the_middle_of_its_last_cell():
    for seed in range(300):
        random, route = Random(seed), [0]
        for _ in range(random.randrange(25)):
            route.append((route[-1] + random.choice((0, 1, 3))) & 3)
        pen, before = PathBuilder(0, 0, 90), racing_turns.START
        for steps, name, hand in compile_route(route):
            turn = TURNS[name]
            length_mm = racing_turns.straight_cells(before, steps, turn) * 180
            assert length_mm > -1e-6, (seed, before, turn)
            pen.straight(length_mm, 1, 1)
            if turn.degrees:
                pen.turn(turn, hand, 1, 1)
            before = turn
        end_mm = [180 * sum(steps[way] for way in route) for steps in (STEP_X, STEP_Y)]
        assert dist((pen.x_mm, pen.y_mm), end_mm) < 0.1, seed
        assert pen.heading_deg == 90 * (1 - route[-1]) % 360


def test_doubling_back_is_refused():
    with pytest.raises(ValueError, match="move 3"):
        spoken("NNS")


@pytest.mark.parametrize("robot", ["gemini", "gemini-sprint"])
def test_no_turn_asks_more_of_tyres_or_motors_than_the_profile_gives(robot):
    profile = load_profile(robot)
    for turn in TURNS.values():
        if turn.degrees:
            speed_mm_s, radius_mm = Pace(profile).turn_mm_s(turn), 180 * turn.radius_cells
            assert speed_mm_s**2 / radius_mm <= profile["speeds"]["grip_mm_s2"] + 1e-6
            assert speed_mm_s * (1 + 38 / radius_mm) <= profile["speeds"]["wheel_mm_s"] + 1e-6
            assert turn.length_cells > turn.radius_cells * radians(turn.degrees)  # eased in and out


def test_each_level_is_faster_and_a_cell_at_top_speed_takes_its_length():
    timetables = [timetable_for(Limits(load_profile("gemini"), level)) for level in LEVELS]
    times_ms = [timetable.route_ms(from_letters("NNNEENESS")) for timetable in timetables]
    assert times_ms == sorted(set(times_ms), reverse=True)
    one_more_ms = timetables[3].route_ms([0] * 9) - timetables[3].route_ms([0] * 8)
    assert one_more_ms == pytest.approx(1000 * 180 / Limits(load_profile("gemini")).top_mm_s, abs=1)
