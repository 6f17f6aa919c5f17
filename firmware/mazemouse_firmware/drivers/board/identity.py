"""What tells this robot from any other on the bench."""

from binascii import hexlify

import machine


def identity() -> str:
    """The serial number of the board's flash chip, in hex."""
    return hexlify(machine.unique_id()).decode()
