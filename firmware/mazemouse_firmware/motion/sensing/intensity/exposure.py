"""Suits the light sensors to the venue, at rest: the length of each pulse, and their noise."""

from math import sqrt

from ....tasks import pause
from .detector import CLIPPING, FULL_SCALE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ....drivers.rangers.pulsed import PulsedSensors
    from .beam import Beam

_SHORTEST_PULSE_US = 8
_SAMPLES = 48


def shorten_pulses(sensors: "PulsedSensors") -> None:
    """Until nothing clips. Call where the walls are as far off as they usually are.

    If the room's light is most of the cause, a weaker pulse would only be lost in its noise.
    """
    sensors.sample()
    for sensor, emitter in enumerate(sensors.emitters):
        most = max(CLIPPING - sensors.dark[sensor], FULL_SCALE // 2)
        while emitter.pulse_us > _SHORTEST_PULSE_US and sensors.readings[sensor] > most:
            emitter.pulse_us = emitter.pulse_us * 3 // 4
            sensors.sample(1 << sensor)


async def measure_noise(sensors: "PulsedSensors", beams: "list[Beam]") -> float:
    """Set each beam's noise. Returns the mean reading of the second, which is the front one."""
    series: "list[list[int]]" = [[] for _ in beams]
    darks = [0] * len(sensors.dark)
    for _ in range(_SAMPLES):
        sensors.sample()
        for beam, readings in zip(beams, series):
            readings.append(sensors.readings[beam.number])
            darks[beam.number] += sensors.dark[beam.number]
        await pause()
    for beam, readings in zip(beams, series):
        mean = sum(readings) / _SAMPLES
        noise = sqrt(sum([(reading - mean) ** 2 for reading in readings]) / _SAMPLES)
        beam.set_noise(round(noise), darks[beam.number] // _SAMPLES)
    return sum(series[1]) / _SAMPLES
