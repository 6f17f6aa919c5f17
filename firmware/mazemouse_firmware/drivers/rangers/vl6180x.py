"""ST's VL6180X, a ranger for short distances. Register names are those of ST's API."""

from ...const import const
from .ranger import ALL_ONES, OUT_OF_RANGE, BaseRanger

_MODEL_ID = const(0x000)
_INTERRUPT_CONFIG = const(0x014)
_INTERRUPT_CLEAR = const(0x015)
_FRESH_OUT_OF_RESET = const(0x016)
_SYSRANGE_START = const(0x018)
_INTERMEASUREMENT_PERIOD = const(0x01B)
_MAX_CONVERGENCE_TIME = const(0x01C)
_RANGE_STATUS = const(0x04D)
_INTERRUPT_STATUS = const(0x04F)
_RANGE_VAL = const(0x062)
_DEVICE_ADDRESS = const(0x212)

_START_STOP = const(0x01)
_CONTINUOUS = const(0x02)
_DEVICE_READY = const(0x01)
_NEW_SAMPLE = const(0x04)
_CLEAR_ALL = const(0x07)
_UNDERFLOWS = (12, 14)  # the errors that mean "nearer than zero"

# The values that ST prescribes for the private registers, and its defaults for the averaging
# period and for temperature calibration.
_TUNING = (
    "207=01 208=01 96=00 97=fd e3=00 e4=04 e5=02 e6=01 e7=03 f5=02 d9=05 db=ce dc=03 dd=f8 9f=00 "
    "a3=3c b7=00 bb=3c b2=09 ca=09 198=01 1b0=17 1ad=00 ff=05 100=05 199=05 1a6=1b 1ac=3e 1a7=1f "
    "30=00 10a=30 31=ff 2e=01"
)


class Ranger(BaseRanger):
    register_bits = 16
    delay_ms = 5  # mostly the averaging that follows each measurement
    nearest_mm = 10
    reach_mm = 140  # ST promises 100 for any target; white walls give more
    noise_mm = 2

    def move_to(self, address: int) -> None:
        self.put(_DEVICE_ADDRESS, address)
        self.address = address

    def start(self) -> None:
        self.expect(_MODEL_ID, 0xB4)
        if not self.get(_FRESH_OUT_OF_RESET):  # it may still be measuring
            self.put(_SYSRANGE_START, _START_STOP)
        self.wait_for(_RANGE_STATUS, _DEVICE_READY)
        self.put_each(_TUNING)
        self.put(_FRESH_OUT_OF_RESET, 0)
        self.put(_INTERRUPT_CONFIG, _NEW_SAMPLE)
        self.put(_INTERMEASUREMENT_PERIOD, self.period_ms // 10 - 1)
        self.put(_MAX_CONVERGENCE_TIME, self.period_ms - 9)  # 7.5 ms go on fixed work
        self.put(_INTERRUPT_CLEAR, _CLEAR_ALL)
        self.put(_SYSRANGE_START, _START_STOP | _CONTINUOUS)

    def read(self) -> "int | None":
        if not self.get_status(_INTERRUPT_STATUS) & _NEW_SAMPLE:
            return None
        error, range_mm = self.get_status(_RANGE_STATUS) >> 4, self.get(_RANGE_VAL)
        self.put(_INTERRUPT_CLEAR, _CLEAR_ALL)
        if error:
            return 0 if error in _UNDERFLOWS else OUT_OF_RANGE
        # With no error, that is a glitch, or the next measurement's finding nothing.
        return None if range_mm == ALL_ONES else range_mm
