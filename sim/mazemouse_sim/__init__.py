"""Simulated worlds for the firmware: a grid, and physics behind a virtual board."""
