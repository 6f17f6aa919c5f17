"""The robot's half of `mazemouse robot check`: it reports, and the host draws the conclusions."""

from ..states import Phase
from .contest.gestures import LEFT_BUTTON, buttons_down

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..drivers import Hardware
    from .journal import Journal

_PATIENCE_MS = 60_000
_POLL_MS = 20
_LED_STEP_MS = 400
_HAND_CLEAR_MS = 1000
_PULSE_DUTY = 20_000
_PULSE_MS = 120
_SETTLE_MS = 300


async def check_step(hardware: "Hardware", journal: "Journal", step: str) -> None:
    """Wait for a button, then note which, what the sensors read, and how far the wheels went."""
    clock, job = hardware.clock, journal.job
    encoders = (hardware.left_encoder, hardware.right_encoder)
    for encoder in encoders:
        encoder.moved()
    job["step"] = step
    journal.enter(Phase.CHECK)

    counts, down, began_ms = [0, 0], 0, clock.now_ms()
    while not down and clock.since_ms(began_ms) < _PATIENCE_MS:
        if step == "leds":
            hardware.leds.show(1 << clock.since_ms(began_ms) // _LED_STEP_MS % 4 & 7)
        await clock.wait_ms(_POLL_MS)
        down = buttons_down(hardware)
        counts = [count + encoder.moved() for count, encoder in zip(counts, encoders)]
    hardware.leds.show(0)
    hardware.sensors.sample()
    job["button"] = None if not down else "left" if down == LEFT_BUTTON else "right"
    job["readings"] = list(hardware.sensors.readings)
    job["counts"] = counts
    while buttons_down(hardware) and clock.since_ms(began_ms) < _PATIENCE_MS:
        await clock.wait_ms(_POLL_MS)
    job["stuck"] = bool(buttons_down(hardware))
    if down and step == "motors":
        await clock.wait_ms(_HAND_CLEAR_MS)
        job["pulses"] = await _pulse_motors(hardware)


async def _pulse_motors(hardware: "Hardware") -> "list[list[int]]":
    """For each motor, what both encoders count while it is driven forward for a moment."""
    clock = hardware.clock
    encoders = (hardware.left_encoder, hardware.right_encoder)
    moves = []
    for motor in (hardware.left_motor, hardware.right_motor):
        for duty in (_PULSE_DUTY, -_PULSE_DUTY):  # and back, to stay on the table
            for encoder in encoders:
                encoder.moved()
            motor.drive(duty)
            await clock.wait_ms(_PULSE_MS)
            hardware.stop_motors()
            await clock.wait_ms(_SETTLE_MS)
            moves.append([encoder.moved() for encoder in encoders])
    return moves[::2]
