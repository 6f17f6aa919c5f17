"""What bring-up has stored on a robot: the wiring, and forgetting what was measured."""

from __future__ import annotations

from contextlib import suppress

from ...profiles import Profile, checked_profile
from ..link.client import Client
from ..link.connection import Refused

COUNT_TOLERANCE = 0.05  # a push by hand is good to about 1%

_WIRED = ("left_motor", "right_motor", "left_encoder", "right_encoder")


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
