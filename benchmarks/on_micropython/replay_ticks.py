"""Runs under MicroPython: the firmware is fed a recorded run, and each tick is timed twice.

Once as it comes. Then over and over from the same state, which is how the yardstick times its
own workload: a desktop processor is twice as fast once it has learnt the branches.
"""

import json
import time

import guest
import micropython
import pico_yardstick

REPEATS = 25

with open("recording.json") as file:
    recording = json.load(file)
replies = iter(recording["replies"])
sensed, once_ns, repeated_ns, controls = recording["sensed"], [], [], []


class Ended(BaseException):
    pass


class Replay(guest.Link):
    def tell(self, target, method, argument=None):
        pass

    def ask(self, target, method, argument=None):
        for reply in replies:
            if isinstance(reply, list):
                return reply[0]
            time_tick(self.callback, reply["sensed"])
        raise Ended


def time_tick(tick, values):
    before = [(part, dict(part.__dict__)) for part in parts_of(controls[0], [])]
    feed(values * (1 + 3 * REPEATS))
    once_ns.append(1000 * loop_us(tick, [], 1))
    changes = [
        (part, name, value)
        for part, values in before
        for name, value in values.items()
        if getattr(part, name) is not value
    ]
    undoing_us = min([loop_us(bool, changes, REPEATS) for _ in range(3)])
    both_us = min([loop_us(tick, changes, REPEATS) for _ in range(3)])
    repeated_ns.append(1000 * (both_us - undoing_us) // REPEATS)
    feed(foreground)


def loop_us(tick, changes, repeats):
    put = setattr
    micropython.heap_lock()  # as in an interrupt, where call frames go on the stack
    began_us = time.ticks_us()
    for _ in range(repeats):
        for part, name, value in changes:
            put(part, name, value)
        tick(None)
    spent_us = time.ticks_us() - began_us
    micropython.heap_unlock()
    return spent_us


def parts_of(part, found):
    """The objects of the motion and driver layers that can be reached from this one."""
    module = getattr(type(part), "__module__", "")
    if (".motion." in module or ".drivers" in module) and part not in found:
        found.append(part)
        for value in part.__dict__.values():
            parts_of(value, found)
    return found


def feed(values):
    global next_sensed
    next_sensed = iter(values).__next__
    guest.ADC.read_u16 = staticmethod(next_sensed)


def last_word(self, words):
    words[-1] = next_sensed()


def first_word(self, address, register, words):
    words[0] = next_sensed()


def note_control():
    from mazemouse_firmware.motion import runner as pilot

    make = pilot.Control
    pilot.Control = lambda *arguments: controls.append(make(*arguments)) or controls[-1]


# What is written in C on the board must cost about as little here.
guest.install(Replay(None))
foreground = iter(sensed)
feed(foreground)
guest.PWM.duty_u16 = staticmethod(abs)
guest.Pin.on = guest.Pin.off = staticmethod(int)
guest.StateMachine.get = last_word
guest.I2C.readfrom_mem_into = first_word
__import__("time").sleep_us = abs
note_control()
__import__("sys").modules["gc"] = guest.Module(threshold=abs)

try:
    guest.boot()
except Ended:
    print(json.dumps({"scale": pico_yardstick.scale(), "once": once_ns, "repeated": repeated_ns}))
