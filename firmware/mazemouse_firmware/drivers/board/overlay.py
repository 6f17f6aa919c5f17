"""Code that takes room in the heap only while it is wanted."""

import gc
import sys

from .heap import make_way


class Overlay:
    """Modules that are first imported in the block are forgotten at its end. Use it at rest.

    with hardware.overlay():
        from .fast_run import FastRun
    """

    def __init__(self) -> None:
        self._kept = list(sys.modules)

    def __enter__(self) -> None:
        make_way()
        gc.collect()  # so that the code is packed low in the heap, and leaves the large gaps whole

    def __exit__(self, *_: object) -> None:
        self.empty()

    def forget(self) -> None:
        """Every module that has been imported since the overlay was made."""
        make_way()
        for name in list(sys.modules):
            if name not in self._kept:
                forget(name)

    def empty(self) -> None:
        """As `forget`, where none of that code will run again.

        The collector takes any word that looks like a pointer for one. So a chance word that
        points to one function would keep its whole module, were the module not emptied.
        """
        for name in sys.modules:
            if name not in self._kept and name.startswith("mazemouse_firmware."):
                sys.modules[name].__dict__.clear()
        self.forget()


def forget(module_name: str) -> None:
    """Its code leaves the heap once nothing else holds on to it."""
    del sys.modules[module_name]
    package, _dot, child = module_name.rpartition(".")
    if hasattr(sys.modules.get(package), child):
        delattr(sys.modules[package], child)
