"""What MicroPython spends on an RP2040: processor time, stack and heap."""
