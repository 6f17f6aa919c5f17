"""The robot's outline as a rigid body, and its contacts with the walls."""

from __future__ import annotations

from typing import Any

import pymunk

from .drivetrain import Drivetrain

GENTLE_MM_S = 150.0

_ROBOT = 1  # pymunk's number for the chassis's shapes: collision type and group
SEES_ONLY_WALLS = pymunk.ShapeFilter(group=_ROBOT)

_SQUARELY = 0.96  # a wall is behind the tail if it faces within 16 degrees of straight ahead


class Chassis:
    """`struck` is set by any contact but backing the tail gently onto a wall."""

    def __init__(self, space: pymunk.Space, profile: dict[str, Any], wheels: Drivetrain) -> None:
        self.body = pymunk.Body(wheels.mass_kg, wheels.inertia_kg_mm2)
        self.struck = False
        size = profile["body"]
        nose, tail, chamfer = size["nose_mm"], size["tail_mm"], size["chamfer_mm"]
        side = size["width_mm"] / 2
        left_half = [(nose, side - chamfer), (nose - chamfer, side), (-tail, side)]
        board = pymunk.Poly(self.body, left_half + [(x, -y) for x, y in left_half])
        tyres = pymunk.Poly.create_box(
            self.body, (profile["wheels"]["diameter_mm"], size["across_tyres_mm"])
        )
        for shape in (board, tyres):
            shape.friction = 1.0  # multiplied by the wall's
            shape.collision_type = _ROBOT
            shape.filter = SEES_ONLY_WALLS
        space.add(self.body, board, tyres)
        # Hard walls: an overlap is pushed out within a few milliseconds.
        space.collision_slop = 0.01
        space.collision_bias = 0.5**250
        space.on_collision(_ROBOT, None, pre_solve=self._judge_contact)

    def _judge_contact(self, contact: pymunk.Arbiter, *_: object) -> None:
        from_behind = contact.normal.dot(self.body.rotation_vector) < -_SQUARELY
        if not (from_behind and self.body.velocity.length < GENTLE_MM_S):
            self.struck = True
