"""Runs under MicroPython: the firmware is fed a recorded run, and each tick is timed."""

import json
import time
from array import array

import guest
import pico_yardstick

import micropython

with open("recording.json") as file:
    recording = json.load(file)
next_sensed = iter(recording["sensed"]).__next__
replies = iter(recording["replies"])
ticks_us = array("H", bytes(2 * recording["tick_count"]))


class Ended(BaseException):
    pass


class Replay(guest.Link):
    done = 0

    def tell(self, target, method, argument=None):
        pass

    def ask(self, target, method, argument=None):
        for reply in replies:
            if reply != "tick":
                return reply[0]
            micropython.heap_lock()  # as in an interrupt, where call frames go on the stack
            began_us = time.ticks_us()
            self.callback(None)
            ticks_us[self.done] = time.ticks_us() - began_us
            micropython.heap_unlock()
            self.done += 1
        raise Ended


def last_word(self, words):
    words[-1] = next_sensed()


def first_word(self, address, register, words):
    words[0] = next_sensed()


# What is written in C on the board must cost about as little here.
guest.install(Replay(None))
guest.ADC.read_u16 = staticmethod(next_sensed)
guest.PWM.duty_u16 = staticmethod(abs)
guest.Pin.on = guest.Pin.off = staticmethod(int)
guest.StateMachine.get = last_word
guest.I2C.readfrom_mem_into = first_word
__import__("time").sleep_us = abs

scale = pico_yardstick.scale()
try:
    guest.boot()
except Ended:
    print(json.dumps({"scale": max(scale, pico_yardstick.scale()), "ticks_us": list(ticks_us)}))
