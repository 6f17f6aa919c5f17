"""What a deploy will copy, keep under another name and remove, worked out before any change."""

import re
from collections.abc import Iterable
from hashlib import sha256
from itertools import count
from pathlib import PurePosixPath

from .files import PACKAGE, imported_modules
from .manifest import is_editable
from .pico import Pico, Sizes

MAIN, BOOT = "main.py", "boot.py"
# It stands in for our main.py while files change places, so that half a firmware never starts.
STAND_IN = b"print(\"The deploy broke off. Run 'mazemouse robot deploy' again.\")\n"
_RECORD = re.compile(r"[a-z]+\.dat")  # such as the map, which the firmware will write


def obstacles(sizes: Sizes, names: Iterable[str]) -> list[str]:
    """What would stop the named files from being written, or the firmware from finding them."""
    names = list(names)
    modules = [*imported_modules(), *(name[:-3] for name in names if name.endswith(".py"))]
    # An import takes a folder before a file, and a file before most built-in modules.
    no_folder = {*names, *modules, *filter(_RECORD.fullmatch, sizes)}
    no_file = folders_of(names) | {
        module + ending for module in imported_modules() for ending in (".py", ".mpy")
    }
    return [path for path in sizes if path in (no_folder if sizes[path] is None else no_file)]


class Plan:
    """`deployed` has the digests of files as an earlier deploy left them, which need no keeping."""

    def __init__(
        self,
        pico: Pico,
        sizes: Sizes,
        wanted: dict[str, bytes],
        unwanted: list[str],
        set_aside: list[str],
        deployed: dict[str, str],
    ) -> None:
        aside = tuple(f"{name}/" for name in set_aside)
        staying = [path for path in sizes if not f"{path}/".startswith(aside)]
        present = [path for path in staying if sizes[path] is not None]
        stale = [p for p in present if p in unwanted or (is_firmware(p) and p not in wanted)]
        digests = {path: pico.digest(path) for path in present if path in wanted or path in stale}
        self.changed = [name for name in wanted if digests.get(name) != digest_of(wanted[name])]
        self.edited = [  # and so someone's own work
            name
            for name in (*self.changed, *stale)
            if is_editable(name)
            and digests.get(name) not in (None, deployed.get(name), digest_of(STAND_IN))
        ]
        self.kept = _spare_names([*set_aside, *self.edited], sizes)  # the new name of each
        # A folder that is left behind would be imported in place of a file of its name.
        folders = {path for path in staying if sizes[path] is None and is_firmware(path)}
        emptied = sorted(folders - folders_of(wanted), reverse=True)
        self.removed = [name for name in stale if name not in self.edited] + emptied


def digest_of(data: bytes) -> str:
    return sha256(data).hexdigest()


def _spare_names(names: list[str], sizes: Sizes) -> dict[str, str]:
    """main.py becomes main_old1.py, and folder/file.py becomes folder_old1/file.py."""
    for number in count(1):
        spares = {name: re.sub(r"^[^./]*", rf"\g<0>_old{number}", name) for name in names}
        if not any(spare.partition("/")[0] in sizes for spare in spares.values()):
            break
    return spares


def is_firmware(path: str) -> bool:
    return path.startswith(f"{PACKAGE}/")


def folders_of(names: Iterable[str]) -> set[str]:
    return {str(folder) for name in names for folder in PurePosixPath(name).parents[:-1]}
