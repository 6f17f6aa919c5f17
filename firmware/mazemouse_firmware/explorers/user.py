"""The owner's own explorer, which `mazemouse robot deploy` leaves in flash."""

from binascii import crc32

USER = "user"  # its name in the `explore` command
MODULE = "user_explorer"
FILE = MODULE + ".py"


class UserCodeError(Exception):
    """The user's program has failed. The message begins with its line, where there is one."""


def checksum(source: "bytes | None") -> "int | None":
    """By which a host tells whether the robot holds the file that it was asked to run."""
    return None if source is None else crc32(source)
