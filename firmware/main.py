"""Runs at boot. Hold either button while switching on to reach the REPL instead."""

import gc
import json

# Collecting early keeps what lives at one end of the heap, and leaves room for large arrays.
gc.threshold(16384)  # type: ignore[attr-defined]

from mazemouse_firmware.app.records import Memory  # noqa: E402
from mazemouse_firmware.drivers import Hardware, Storage  # noqa: E402


def main() -> None:
    storage = Storage()
    memory = Memory(storage)
    profile = memory.adjusted(json.loads(storage.read("profile.json") or b""))
    hardware = Hardware(profile)
    try:
        if any(button.is_down() for button in hardware.buttons):
            return
        # Imported late, so that the motors are off and the buttons work even if these are broken.
        from mazemouse_firmware.app.contest.console import Console
        from mazemouse_firmware.app.mission import Mission
        from mazemouse_firmware.motion.robot_drive import RobotDrive

        mission = Mission(
            hardware, profile, memory, lambda serve: RobotDrive(serve, hardware, profile)
        )
        mission.when_idle.append(Console(mission).watch)
        mission.run()
    finally:
        hardware.shut_down()


main()
