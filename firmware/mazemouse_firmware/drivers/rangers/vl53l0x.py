"""ST's VL53L0X. ST publishes an API and no register map, so names and values are the API's."""

from ...const import const
from .ranger import ALL_ONES, GARBLED, OUT_OF_RANGE, BaseRanger

_SYSRANGE_START = const(0x00)
_SEQUENCE_CONFIG = const(0x01)
_INTERRUPT_CONFIG = const(0x0A)
_INTERRUPT_CLEAR = const(0x0B)
_INTERRUPT_STATUS = const(0x13)
_RANGE_STATUS = const(0x14)  # the first of 12 bytes, of which the last two are the range
_FINAL_RANGE_TIMEOUT = const(0x71)
_NVM_STROBE = const(0x83)
_PAD_SUPPLY = const(0x89)
_DEVICE_ADDRESS = const(0x8A)
_STOP_VARIABLE = const(0x91)
_NVM_SPAD_INFO = const(0x92)
_REFERENCE_SPADS = const(0xB0)
_MODEL_ID = const(0xC0)

_ONE_SHOT = const(0x01)
_BACK_TO_BACK = const(0x02)
_VHV = const(0x40)
_NEW_SAMPLE = const(0x04)
_RANGE_COMPLETE = const(11)
_TOO_NEAR = (8, 10)
_FIRST_APERTURE_SPAD = const(12)

# Register 0xff chooses a page. These two open and close the private one.
_OPEN, _CLOSE = "80=01 ff=01 00=00", "00=01 ff=00 80=00"
# The values that ST prescribes.
_TUNING = (
    "ff=01 00=00 ff=00 09=00 10=00 11=00 24=01 25=ff 75=00 ff=01 4e=2c 48=00 30=20 ff=00 30=09 "
    "54=00 31=04 32=03 40=83 46=25 60=00 27=00 50=06 51=00 52=96 56=08 57=30 61=00 62=00 64=00 "
    "65=00 66=a0 ff=01 22=32 47=14 49=ff 4a=00 ff=00 7a=0a 7b=00 78=21 ff=01 23=34 42=00 44=ff "
    "45=26 46=05 40=40 0e=06 20=1a 43=40 ff=00 34=03 35=44 ff=01 31=04 4b=09 4c=05 4d=04 ff=00 "
    "44=00 45=20 47=08 48=28 67=00 70=04 71=01 72=fe 76=00 77=00 ff=01 0d=01 ff=00 80=01 01=f8 "
    "ff=01 8e=01 00=01 ff=00 80=00"
)
# With that tuning, the steps before the final one take this long, and the pre-range step has
# this many periods, which the final step's timeout must include.
_OTHER_STEPS_US = const(17_580)
_PRE_RANGE_PERIODS = const(151)
_FINAL_PERIOD_US = const(38)


class Ranger(BaseRanger):
    delay_ms = 6
    _result = bytearray(12)  # they are read one at a time, so all share it

    def move_to(self, address: int) -> None:
        self.put(_DEVICE_ADDRESS, address)
        self.address = address

    def start(self) -> None:
        self.expect(_MODEL_ID, 0xEE)
        self.put(_SYSRANGE_START, 0)  # it may still be measuring
        self.put(_PAD_SUPPLY, self.get(_PAD_SUPPLY) | 0x01)  # 2.8 V logic, as on every breakout
        self.put_each("88=00 " + _OPEN)
        stop_variable = self.get(_STOP_VARIABLE)
        self.put_each(_CLOSE)
        self._choose_reference_spads()
        self.put_each(_TUNING)
        self.put(_INTERRUPT_CONFIG, _NEW_SAMPLE)
        self.put(_INTERRUPT_CLEAR, 1)

        periods = (1000 * self.period_ms - _OTHER_STEPS_US) // _FINAL_PERIOD_US
        self.put_bytes(_FINAL_RANGE_TIMEOUT, bytes((0, _PRE_RANGE_PERIODS + periods - 1)))
        self._calibrate(0x01, _VHV)  # the detectors' voltage
        self._calibrate(0x02, 0)  # the phase
        self.put(_SEQUENCE_CONFIG, 0xE8)  # choose detectors, pre-range, final range

        self.put_each(_OPEN)
        self.put(_STOP_VARIABLE, stop_variable)
        self.put_each(_CLOSE)
        self.put(_SYSRANGE_START, _BACK_TO_BACK)

    def read(self) -> "int | None":
        if not self.get_status(_INTERRUPT_STATUS) & _NEW_SAMPLE:
            return None
        result = self._result
        self.get_into(_RANGE_STATUS, result)
        if result[10] == ALL_ONES:
            raise OSError(GARBLED)
        self.put(_INTERRUPT_CLEAR, 1)
        status = (result[0] >> 3) & 0x0F
        if status == _RANGE_COMPLETE or status in _TOO_NEAR:
            return min((result[10] << 8) | result[11], OUT_OF_RANGE)
        return OUT_OF_RANGE

    def _choose_reference_spads(self) -> None:
        """Enable as many good reference detectors as the factory found that this chip needs."""
        self.put_each(_OPEN + " ff=06")
        self.put(_NVM_STROBE, self.get(_NVM_STROBE) | 0x04)
        self.put_each("ff=07 81=01 80=01 94=6b 83=00")
        self.wait_for(_NVM_STROBE, 0xFF)
        self.put(_NVM_STROBE, 1)
        info = self.get(_NVM_SPAD_INFO)
        self.put_each("81=00 ff=06")
        self.put(_NVM_STROBE, self.get(_NVM_STROBE) & ~0x04)
        self.put_each("ff=01 " + _CLOSE)

        good, chosen = bytearray(6), bytearray(6)
        self.get_into(_REFERENCE_SPADS, good)
        spads = range(_FIRST_APERTURE_SPAD if info & 0x80 else 0, 48)
        for spad in [n for n in spads if good[n // 8] & (1 << (n % 8))][: info & 0x7F]:
            chosen[spad // 8] |= 1 << (spad % 8)
        self.put_each("ff=01 4f=00 4e=2c ff=00 b6=b4")
        self.put_bytes(_REFERENCE_SPADS, chosen)

    def _calibrate(self, step: int, mode: int) -> None:
        self.put(_SEQUENCE_CONFIG, step)
        self.put(_SYSRANGE_START, _ONE_SHOT | mode)
        self.wait_for(_INTERRUPT_STATUS, 0x07)
        self.put(_INTERRUPT_CLEAR, 1)
        self.put(_SYSRANGE_START, 0)
