"""gpiozero's own lgpio back end, over a stand-in for the library."""

import sys
from unittest.mock import MagicMock

import pytest
from gpiozero.pins.local import LocalPiFactory

from mazemouse.contest.timer import pins

PI_4, PI_5 = 0xC03114, 0xD04170


@pytest.mark.parametrize(
    ("revision", "labels", "chip"),
    [
        (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        (PI_5, {0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        (PI_5, {0: "pinctrl-rp1", 10: "gpio-brcmstb@107d508500"}, 0),
        (PI_5, {11: None, 12: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_headers_chip_is_found_whatever_its_number(
    tmp_path, monkeypatch, revision, labels, chip
):
    def open_chip(number):
        if labels.get(number) is None:
            raise OSError("can not open gpiochip")
        return number

    lgpio = MagicMock(error=OSError, gpiochip_open=open_chip)
    lgpio.gpio_get_chip_info = lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]]
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    monkeypatch.setattr(pins, "DEVICES", tmp_path)
    monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda factory: revision)
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    try:
        pins.Pins(pins.Wiring()).close()
    finally:
        del sys.modules["gpiozero.pins.lgpio"]
    assert {call.args[0] for call in lgpio.gpio_claim_alert.call_args_list} == {chip}
