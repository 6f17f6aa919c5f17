"""The files that a robot needs in its flash."""

from __future__ import annotations

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import mpy_cross

import mazemouse_firmware
from mazemouse_firmware.explorers import user as user_code
from mazemouse_sim.bundle import bundled
from mazemouse_sim.devices.fitting import profile_files

from ...errors import BadInput
from ...files.userfiles import read_text
from ...profiles import Profile
from .needs import is_needed

PACKAGE = mazemouse_firmware.__name__


def bytecode_version() -> int:
    """Of the .mpy files that our mpy-cross writes. A board loads only its own version."""
    return _precompile(b"", "empty.py")[1]


def package_files(profile: Profile, precompiled: bool) -> dict[str, bytes]:
    folder = Path(mazemouse_firmware.__file__).parent
    files = {}
    for source in sorted(folder.rglob("*.py")):
        name = source.relative_to(folder.parent).as_posix()
        if not is_needed(name.removesuffix(".py").replace("/", "."), profile):
            continue
        if precompiled:
            files[name.removesuffix("py") + "mpy"] = _precompile(source.read_bytes(), name)
        else:
            files[name] = source.read_bytes()
    return files


def boot_file() -> bytes:
    return bundled("firmware/main.py").read_bytes()


def owners_files(profile: Profile, explorer: Path | None) -> dict[str, bytes]:
    files = profile_files(profile)
    for part, source in profile.get("own_drivers", {}).items():
        _precompile(source.encode(), profile["drivers"][part])
    if explorer is not None:
        files[user_code.FILE] = read_text(explorer).encode()
        _precompile(files[user_code.FILE], str(explorer))  # better to hear of a mistake now
    return files


def _precompile(source: bytes, name: str) -> bytes:
    with TemporaryDirectory() as folder:
        Path(folder, "in.py").write_bytes(source)
        arguments = ["-march=armv6m", "-s", name, "-o", "out.mpy", "in.py"]
        compiler = mpy_cross.run(*arguments, cwd=folder, stderr=subprocess.PIPE)
        complaint = compiler.communicate()[1].decode(errors="replace")
        if compiler.returncode:
            reason = " ".join(complaint.replace('File "in.py",', "").splitlines()[1:])
            raise BadInput(f"MicroPython cannot compile {name}: {' '.join(reason.split())}.")
        return Path(folder, "out.mpy").read_bytes()
