"""`mazemouse robot deploy`"""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from ..profiles import load_profile
from ..robot.deploy import install
from ..robot.link.ports import choose_port
from ..run.results import FORMAT
from . import options

Explorer = Annotated[
    Path | None,
    typer.Option(
        "--algorithm", "--explorer", metavar="FILE.py", help="An explorer of your own to install."
    ),
]


def deploy(
    robot: options.Robot = "gemini",
    controller: options.Controller = None,
    explorer: Explorer = None,
    port: options.Port = None,
    as_json: options.Json = False,
) -> None:
    """Install the firmware and a profile on the Pico, over USB.

    The robot keeps its map, settings and calibration. If the copy breaks off, run it again.
    """
    profile = load_profile(robot, controller)
    installed = install(choose_port(port), profile, explorer, _progress_bar)
    if as_json:
        print(json.dumps({"format": FORMAT, "status": "ok", **asdict(installed)}))
        return
    form = "precompiled" if installed.precompiled else "as source"
    change = f"copied {len(installed.copied)} files" if installed.copied else "nothing to copy"
    print(
        f"Installed for {profile['name']} on MicroPython {installed.micropython}, {form}: {change}."
    )
    print("Next: mazemouse robot check")


def _progress_bar(names: list[str]) -> Iterable[str]:
    console = Console(stderr=True)
    return track(names, "Copying", console=console, transient=True, disable=not console.is_terminal)
