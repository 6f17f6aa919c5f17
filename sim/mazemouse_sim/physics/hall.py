"""What a run's hall was, so that failures can be sorted by it."""

from typing import TypedDict

from .built_as import Lamp, Window
from .plant import Plant


class Hall(TypedDict):
    """Each is named as the key of a build that would fix it."""

    wall_shades: list[float]
    other_batch_share: float
    post_reflectance: float
    lone_posts: bool
    goal_post: bool
    gloss: float
    incidence_power: float
    ambient_counts: int
    window: Window | None
    lamp: Lamp | None
    gyro_drift_deg_s: float


def hall_of(plant: Plant) -> Hall:
    venue, window, lamp = plant.venue, plant.lighting.window, plant.lighting.lamp
    return Hall(
        wall_shades=[round(shade, 3) for shade in venue.wall_shades],
        other_batch_share=round(venue.other_batch_share, 3),
        post_reflectance=round(venue.post_reflectance, 3),
        lone_posts=venue.has_lone_posts,
        goal_post=venue.has_goal_post,
        gloss=round(venue.gloss, 3),
        incidence_power=round(venue.incidence_power, 3),
        ambient_counts=round(plant.lighting.ambient_counts),
        window={**window, "counts": round(window["counts"])} if window else None,
        lamp={**lamp, "counts": round(lamp["counts"])} if lamp else None,
        gyro_drift_deg_s=round(plant.build.gyro_drift_deg_s, 3),
    )
