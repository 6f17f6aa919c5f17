"""Turns what fingers do to the two buttons into taps and holds."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...drivers import Hardware

LEFT_BUTTON, RIGHT_BUTTON, BOTH_BUTTONS = 1, 2, 3
HELD = 4  # added to those

HOLD_MS = 1000
_BOUNCE_MS = 30


def buttons_down(hardware: "Hardware") -> int:
    left, right = hardware.buttons
    return LEFT_BUTTON * left.is_down() | RIGHT_BUTTON * right.is_down()


class Gestures:
    """A gesture ends when both buttons are up, so two fingers need not land together."""

    def __init__(self, hardware: "Hardware") -> None:
        self._hardware = hardware
        self.ignore_press()

    def ignore_press(self) -> None:
        """Let a press that is under way count for nothing."""
        self.so_far = 0
        self._ignoring = True
        self._began_ms = self._last_down_ms = self._hardware.clock.now_ms()

    def poll(self) -> int:
        """The gesture that has just ended, or 0."""
        clock, down = self._hardware.clock, buttons_down(self._hardware)
        if down:
            self._last_down_ms = clock.now_ms()
            if not self.so_far:
                self._began_ms = self._last_down_ms
            if not self._ignoring:
                self.so_far |= down | HELD * (clock.since_ms(self._began_ms) >= HOLD_MS)
        elif (self.so_far or self._ignoring) and clock.since_ms(self._last_down_ms) > _BOUNCE_MS:
            gesture, self.so_far, self._ignoring = self.so_far, 0, False
            return gesture
        return 0
