"""Finds what `make tools` installs. In CI a missing one is a failure."""

import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FIRMWARE = ROOT / "firmware"
_TOOLS = ROOT / ".tools"


def micropython():
    """The path of the unix port."""
    found = shutil.which("micropython", path=_TOOLS / "micropython" / "bin")
    return found or shutil.which("micropython") or missing("MicroPython; `make tools` installs it")


def webassembly_build():
    """The path of the module that node loads."""
    build = _TOOLS / "node_modules/@micropython/micropython-webassembly-pyscript/micropython.mjs"
    if not (build.exists() and shutil.which("node")):
        missing("node and MicroPython's WebAssembly build; `make tools` installs the build")
    return build


def published_drivers():
    """The folder that holds Adafruit's drivers."""
    folder = _TOOLS / "drivers"
    return folder if folder.exists() else missing("Adafruit's drivers; `make tools` installs them")


def missing(what):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {what}")
