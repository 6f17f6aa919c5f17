"""Simulated worlds for the firmware: a grid, and physics behind a virtual board."""

__all__: list[str] = []  # its public face is mazemouse.simulate and mazemouse.Physics
