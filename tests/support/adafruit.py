"""Runs Adafruit's published drivers, which work on real chips, against our twins of those chips."""

import importlib
import sys
from types import SimpleNamespace
from unittest import mock

from support.tools import published_drivers

# What they import from CircuitPython, mostly for annotations.
_STAND_INS = {
    "micropython": SimpleNamespace(const=lambda value: value),
    "busio": SimpleNamespace(I2C=object),
    "circuitpython_typing": SimpleNamespace(ReadableBuffer=object, WriteableBuffer=object),
    "circuitpython_typing.device_drivers": SimpleNamespace(I2CDeviceDriver=object),
}


class Bench:
    """A CircuitPython I2C bus, with a clock of its own that messages and sleeps move on."""

    def __init__(self):
        self.chips = []
        self.now_us = 0

    def driver(self, name):
        path = [*sys.path, str(published_drivers())]
        with mock.patch.dict(sys.modules, _STAND_INS), mock.patch.object(sys, "path", path):
            module = importlib.import_module(name)
            for each in (module, sys.modules[name.partition(".")[0]]):
                each.sleep = self.sleep
                each.time = SimpleNamespace(sleep=self.sleep, monotonic=lambda: self.now_us / 1e6)
        return module

    def sleep(self, duration_s):
        self.now_us += round(1e6 * duration_s)

    def try_lock(self):
        return True

    def unlock(self):
        pass

    def writeto(self, address, data, *, start=0, end=None):
        self._chip(address).write(bytes(data[start:end]))

    def readfrom_into(self, address, buffer, *, start=0, end=None):
        buffer[start:end] = self._chip(address).read(len(buffer[start:end]))

    def writeto_then_readfrom(
        self, address, data, buffer, *, out_start=0, out_end=None, in_start=0, in_end=None
    ):
        self.writeto(address, data, start=out_start, end=out_end)
        self.readfrom_into(address, buffer, start=in_start, end=in_end)

    def _chip(self, address):
        self.now_us += 100
        assert self.now_us < 5e6, "the driver is waiting for something that never comes"
        answering = [found for chip in self.chips for found in chip.answering(address)]
        if len(answering) != 1:
            raise OSError(f"{len(answering)} chips answer")
        return answering[0]
