"""Files in flash."""

import os


class Storage:
    """Writing turns interrupts off for tens of milliseconds, so do it only at rest."""

    def read(self, name: str) -> "bytes | None":
        """None if there is no such file."""
        try:
            with open(name, "rb") as file:
                return file.read()
        except OSError:
            return None

    def write(self, name: str, data: bytes) -> None:
        """A power cut at any moment leaves the old file or the new one, whole."""
        draft = name + ".new"
        with open(draft, "wb") as file:
            file.write(data)
        os.rename(draft, name)

    def rename(self, name: str, new_name: str) -> None:
        """Any file called `new_name` is replaced."""
        os.rename(name, new_name)

    def remove(self, name: str) -> None:
        """It need not exist."""
        if name in os.listdir():
            os.remove(name)
