"""Brings a board's files up to date, in an order that is safe to break off at any point."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from ...errors import BadInput, Warn, print_warning
from ...profiles import Profile
from . import files
from .pico import Pico, open_pico

_OLDEST_MICROPYTHON = (1, 26)  # the first with hard timers on the RP2040
_MAIN = "main.py"


@dataclass(frozen=True)
class Installed:
    micropython: str
    precompiled: bool
    copied: list[str]


def install(
    port: str,
    profile: Profile,
    explorer: Path | None = None,
    track: Callable[[list[str]], Iterable[str]] = iter,
    warn: Warn = print_warning,
) -> Installed:
    """Copy what differs, and restart. The map, settings and calibration are never touched.

    `track` is given the names to copy and yields them, as a progress bar does.
    """
    wanted = files.owners_files(profile, explorer)
    with open_pico(port) as pico:
        version = _checked_version(pico, warn)
        precompiled = pico.bytecode_version == files.bytecode_version()
        wanted |= files.package_files(precompiled)
        wanted[_MAIN] = files.boot_file()
        differing = [name for name, data in wanted.items() if not pico.holds(name, data)]
        stale = [name for name in pico.files_under(files.PACKAGE) if name not in wanted]
        if "profile.json" in differing and pico.exists("adjustments.dat"):
            warn(
                "What the robot has measured of itself overrides the new profile. "
                "'mazemouse robot calibrate --forget' drops it."
            )
        if differing or stale:
            # main.py goes first and comes back last, so half a firmware never starts.
            _put_main_aside(pico, warn)
            differing = [*(name for name in differing if name != _MAIN), _MAIN]
        for name in stale:  # a .py left behind would be imported in place of its .mpy
            pico.remove(name)
        for name in track(differing):
            pico.write(name, wanted[name])
        pico.restart()
    return Installed(version, precompiled, differing)


def _checked_version(pico: Pico, warn: Warn) -> str:
    version = ".".join(map(str, pico.version))
    if pico.implementation != "micropython" or pico.version < _OLDEST_MICROPYTHON:
        raise BadInput(
            f"The board runs {pico.implementation} {version}, and the firmware needs MicroPython "
            "1.26 or later. Install it from micropython.org/download/RPI_PICO."
        )
    if pico.platform != "rp2":
        warn(f"The board's platform is {pico.platform}. The drivers work only on a Pico.")
    return version


def _put_main_aside(pico: Pico, warn: Warn) -> None:
    if not pico.exists(_MAIN):
        return
    if files.PACKAGE.encode() in pico.read(_MAIN):
        pico.remove(_MAIN)
        return
    spare = next(name for n in count(1) if not pico.exists(name := f"main_old{n}.py"))
    pico.rename(_MAIN, spare)
    warn(f"The board had another program's main.py. It is kept there as {spare}.")
