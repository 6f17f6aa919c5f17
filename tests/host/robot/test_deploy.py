"""`robot deploy` against the real MicroPython REPL, on a pty."""

import json
import os
import subprocess

import pytest

from mazemouse.cli import main
from mazemouse.profiles import load_profile
from mazemouse.robot.deploy import files, install
from support import tools

tty = pytest.importorskip("tty", reason="needs a pty")

EXPLORER = "class Mine:\n    def choose(self, cell, heading):\n        return heading\n"


@pytest.fixture
def flash(tmp_path):
    (tmp_path / "flash").mkdir()
    return tmp_path / "flash"


@pytest.fixture
def terminal():
    """The board's end of a pty, and the name of the host's."""
    ends = os.openpty()
    tty.setraw(ends[1])
    yield ends[0], os.ttyname(ends[1])
    for end in ends:
        os.close(end)


@pytest.fixture
def board(flash, terminal):
    end = terminal[0]
    command = [tools.micropython(), "-i"]
    with subprocess.Popen(command, cwd=flash, stdin=end, stdout=end, stderr=end) as process:
        yield process
        process.kill()


@pytest.fixture
def port(board, terminal):
    return terminal[1]


def run_on(flash, code):
    command = [tools.micropython(), "-c", code]
    return subprocess.run(command, cwd=flash, capture_output=True, text=True).stdout.strip()


def test_it_installs_firmware_profile_and_explorer_and_keeps_the_rest(flash, port, tmp_path):
    (tmp_path / "mine.py").write_text(EXPLORER, encoding="utf-8-sig")
    (flash / "map.dat").write_bytes(b"the map")
    (flash / "main.py").write_bytes(b"print('the club firmware')")
    (flash / "mazemouse_firmware").mkdir()
    (flash / "mazemouse_firmware/const.py").write_bytes(b"raise SystemExit")
    options = ["--robot", "gemini-sprint", "--algorithm", str(tmp_path / "mine.py")]

    assert main(["robot", "deploy", "--port", port, *options]) == 0

    where = "import user_explorer, mazemouse_firmware.maze.walls as m; print(m.Maze, m.__file__)"
    assert run_on(flash, where).startswith("<class 'Maze'>")
    assert not list((flash / "mazemouse_firmware").rglob("*.py"))
    assert json.loads((flash / "profile.json").read_text()) == load_profile("gemini-sprint")
    assert (flash / "main.py").read_bytes() == (tools.FIRMWARE / "main.py").read_bytes()
    assert (flash / "main_old1.py").read_bytes() == b"print('the club firmware')"
    assert (flash / "map.dat").read_bytes() == b"the map"


def test_after_an_interruption_nothing_starts_and_a_second_try_finishes(flash, port):
    def only_five(names):
        yield from names[:5]
        raise KeyboardInterrupt

    profile = load_profile("gemini")
    (flash / "main.py").write_bytes(files.boot_file())
    with pytest.raises(KeyboardInterrupt):
        install(port, profile, track=only_five)
    assert not (flash / "main.py").exists()

    copied = install(port, profile).copied
    assert len(copied) == len([path for path in flash.rglob("*") if path.is_file()]) - 5
    assert install(port, profile).copied == []


def test_what_was_edited_on_the_board_is_kept_and_what_was_deployed_is_not(flash, port, tmp_path):
    explorer, warnings = tmp_path / "mine.py", []
    explorer.write_text(EXPLORER)
    install(port, load_profile("gemini"), explorer)
    ported = files.boot_file() + b"# for my own motors\n"
    (flash / "main.py").write_bytes(ported)
    (flash / "mazemouse_firmware/drivers/my_motors.py").write_bytes(b"# mine")
    explorer.write_text(EXPLORER + "# better\n")

    installed = install(port, load_profile("gemini-sprint"), explorer, warn=warnings.append)

    assert installed.kept == ["main_old1.py", "mazemouse_firmware_old1/drivers/my_motors.py"]
    assert [(flash / name).read_bytes() for name in installed.kept] == [ported, b"# mine"]
    assert "main_old1.py" in warnings[-1]
    assert (flash / "main.py").read_bytes() == files.boot_file()


def test_a_board_with_other_bytecode_gets_source(flash, port, monkeypatch):
    monkeypatch.setattr(files, "bytecode_version", lambda: 99)
    assert not install(port, load_profile("gemini")).precompiled
    assert (flash / "mazemouse_firmware/const.py").exists()


def test_an_old_micropython_is_refused_and_left_alone(flash, port, terminal, capsys):
    pretence = "implementation = type('I', (), {'name': 'micropython', 'version': (1, 25, 0)})"
    (flash / "old.py").write_text(f"platform = 'rp2'\n{pretence}")
    with open(port, "wb", buffering=0) as keyboard:
        keyboard.write(b"import sys, old; sys.modules['sys'] = old\r")
    with open(port, "rb", buffering=0) as screen:
        while b"= old" not in screen.readline():
            pass
    assert main(["robot", "deploy", "--port", port]) == 2
    assert "1.25.0" in capsys.readouterr().err
    assert [path.name for path in flash.iterdir()] == ["old.py"]


def test_a_mistake_in_the_explorer_is_found_before_the_port_is_opened(tmp_path, capsys):
    (tmp_path / "mine.py").write_text("x = 1\nclass Mine\n")
    arguments = ["--port", str(tmp_path / "none"), "--algorithm", str(tmp_path / "mine.py")]
    assert main(["robot", "deploy", *arguments]) == 2
    assert "mine.py: line 2 SyntaxError" in capsys.readouterr().err


def test_a_silent_port_is_named(terminal, capsys):
    assert main(["robot", "deploy", "--port", terminal[1]]) == 2
    assert capsys.readouterr().err.startswith(f"No MicroPython prompt answers on {terminal[1]}")
