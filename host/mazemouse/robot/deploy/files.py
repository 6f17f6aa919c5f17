"""The files that a robot needs in its flash."""

from __future__ import annotations

import subprocess
from functools import cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import mpy_cross

import mazemouse_firmware
from mazemouse_firmware.explorers import user as user_code
from mazemouse_sim.bundle import bundled
from mazemouse_sim.devices.fitting import profile_files

from ...errors import BadInput
from ...files.userfiles import read_text
from ...profiles import Profile
from .linking import link
from .needs import is_needed

PACKAGE = mazemouse_firmware.__name__


def bytecode_version() -> int:
    """Of the .mpy files that our mpy-cross writes. A board loads only its own version."""
    return _precompile(b"", "empty.py")[1]


def package_files(profile: Profile, precompiled: bool) -> dict[str, bytes]:
    sources = package_sources(profile)
    if not precompiled:  # a board can compile only small files
        return {str(path): source for path, source in sources.items()}
    linked = {
        str(path.with_suffix(".mpy")): text for path, text in link(sources, boot_file()).items()
    }
    # Linked code has no use for line numbers. Its own path as its name saves keeping another.
    return {name: _precompile(text.encode(), name, "-O3") for name, text in linked.items()}


def package_sources(profile: Profile) -> dict[PurePosixPath, bytes]:
    folder = Path(mazemouse_firmware.__file__).parent
    names = {path: PurePosixPath(path.relative_to(folder.parent)) for path in folder.rglob("*.py")}
    return {
        name: path.read_bytes()
        for path, name in sorted(names.items())
        if is_needed(".".join(name.with_suffix("").parts), profile)
    }


def boot_file() -> bytes:
    return bundled("firmware/main.py").read_bytes()


def owners_files(profile: Profile, explorer: Path | None) -> dict[str, bytes]:
    files = profile_files(profile)
    for part, source in profile.get("own_drivers", {}).items():
        _precompile(source.encode(), profile["drivers"][part])
    if "own_controller" in profile:
        _precompile(profile["own_controller"].encode(), profile["control"]["controller"])
    if explorer is not None:
        files[user_code.FILE] = read_text(explorer).encode()
        _precompile(files[user_code.FILE], str(explorer))  # better to hear of a mistake now
    return files


@cache
def _precompile(source: bytes, name: str, *options: str) -> bytes:
    with TemporaryDirectory() as folder:
        Path(folder, "in.py").write_bytes(source)
        arguments = ["-march=armv6m", *options, "-s", name, "-o", "out.mpy", "in.py"]
        compiler = mpy_cross.run(*arguments, cwd=folder, stderr=subprocess.PIPE)
        complaint = compiler.communicate()[1].decode(errors="replace")
        if compiler.returncode:
            reason = " ".join(complaint.replace('File "in.py",', "").splitlines()[1:])
            raise BadInput(f"MicroPython cannot compile {name}: {' '.join(reason.split())}.")
        return Path(folder, "out.mpy").read_bytes()
