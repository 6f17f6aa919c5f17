"""ST's VL53L1X, in its short distance mode. Register names are those of ST's ultra lite driver."""

from binascii import unhexlify

from ...const import const
from .ranger import ALL_ONES, GARBLED, OUT_OF_RANGE, BaseRanger

_DEVICE_ADDRESS = const(0x001)
_VHV_LOOP_BOUND = const(0x008)
_VHV_INIT = const(0x00B)
_FIRST_DEFAULT = const(0x02D)
_TIO_HV_STATUS = const(0x031)
_INTERMEASUREMENT_PERIOD = const(0x06C)
_INTERRUPT_CLEAR = const(0x086)
_MODE_START = const(0x087)
_RANGE_STATUS = const(0x089)
_RANGE_MM = const(0x096)
_OSC_CALIBRATE_VAL = const(0x0DE)
_SYSTEM_STATUS = const(0x0E5)
_MODEL_ID = const(0x10F)

_TIMED = const(0x40)
_NEW_SAMPLE = const(0x01)
_VALID = const(9)
_CLIPPED_NEAR = const(8)

# The values that ST prescribes for registers 0x2d to 0x87.
_DEFAULTS = (
    "0000000102000208000810010100000000ff000f0000000000200b0000020a21"
    "00000500000000c8000038ff010008000001cc0f01f10d0168008008b8000000"
    "000f8900000000000000010f0d0e0e000002c7ff9b000000010000"
)
_SHORT_MODE = "4b=14 60=07 63=05 69=38 78=07 79=05 7a=06 7b=06"
_BUDGET_20_MS = "5e=00 5f=51 61=00 62=6e"


class Ranger(BaseRanger):
    register_bits = 16
    period_ms = 25  # ST asks for 4 ms more than the budget
    delay_ms = 10
    cone_deg = 27
    nearest_mm = 40
    _word = bytearray(2)  # they are read one at a time, so all share it

    def move_to(self, address: int) -> None:
        self.put(_DEVICE_ADDRESS, address)
        self.address = address

    def start(self) -> None:
        word = self._word
        self.wait_for(_SYSTEM_STATUS, 0x01)
        self.expect(_MODEL_ID, 0xEA)
        self.put_bytes(_FIRST_DEFAULT, unhexlify(_DEFAULTS))

        # The first measurement calibrates for temperature, and later ones start from that.
        self.put(_MODE_START, _TIMED)
        self.wait_for(_TIO_HV_STATUS, _NEW_SAMPLE)
        self.put(_INTERRUPT_CLEAR, 1)
        self.put(_MODE_START, 0)
        self.put(_VHV_LOOP_BOUND, 0x09)
        self.put(_VHV_INIT, 0)

        self.put_each(_SHORT_MODE)
        self.put_each(_BUDGET_20_MS)
        self.get_into(_OSC_CALIBRATE_VAL, word)
        counts_per_ms = 1.075 * (((word[0] << 8) | word[1]) & 0x3FF)
        period = round(counts_per_ms * self.period_ms)
        self.put_bytes(_INTERMEASUREMENT_PERIOD, period.to_bytes(4, "big"))
        self.put(_MODE_START, _TIMED)

    def read(self) -> "int | None":
        if not self.get_status(_TIO_HV_STATUS) & _NEW_SAMPLE:
            return None
        status, word = self.get_status(_RANGE_STATUS) & 0x1F, self._word
        self.get_into(_RANGE_MM, word)
        self.put(_INTERRUPT_CLEAR, 1)
        if status != _VALID and status != _CLIPPED_NEAR:
            return OUT_OF_RANGE
        if word[0] == ALL_ONES:
            raise OSError(GARBLED)
        return (word[0] << 8) | word[1]
