import subprocess

import mpy_cross
import pytest

from support.tools import FIRMWARE


@pytest.mark.parametrize(
    "source", sorted(FIRMWARE.rglob("*.py")), ids=lambda path: path.relative_to(FIRMWARE).as_posix()
)
def test_every_firmware_file_compiles_for_the_rp2040(source, tmp_path):
    compiled = tmp_path / "out.mpy"
    compiler = mpy_cross.run("-march=armv6m", "-o", compiled, source, stderr=subprocess.PIPE)
    assert compiler.communicate()[1] == b""
    assert compiled.read_bytes().startswith(b"M")
