"""Runs under the WebAssembly build: boots the firmware, and prints each new peak of live memory."""

import guest

import host

guest.install(guest.Link(host.exchange))
stand_ins_bytes = host.live_bytes()
peak_bytes = calls = 0


def sample():
    global peak_bytes
    live_bytes = host.live_bytes() - stand_ins_bytes
    if live_bytes > peak_bytes:
        peak_bytes = live_bytes
        print("peak", peak_bytes)


def sampled_after(owner, name, every):
    """While the method's caller still holds all that it is working with."""
    method = getattr(owner, name)

    def sampling(*arguments, **options):
        global calls
        result = method(*arguments, **options)
        calls += 1
        if calls % every == 0:
            sample()
        return result

    setattr(owner, name, sampling)


def boot():
    from mazemouse_firmware.app import mission
    from mazemouse_firmware.maze import bfs
    from mazemouse_firmware.planning import by_time

    sampled_after(mission.Mission, "serve", 97)
    sampled_after(bfs.BreadthFirst, "__init__", 1)
    sampled_after(by_time.FastestRoute, "_walk_back", 1)
    guest.boot()
