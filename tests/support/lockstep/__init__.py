"""Runs the firmware under a real MicroPython, whose board calls reach the virtual board."""
