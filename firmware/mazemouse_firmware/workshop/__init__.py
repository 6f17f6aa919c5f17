"""Bring-up and calibration. These modules are loaded only when they are wanted, to save memory."""
