"""Notices the files that a mouse program writes, by which it could remember another maze."""

import os
import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from threading import Lock

_MOST_FILES = 5000  # the working folder may be someone's whole home
_CACHES = ("__pycache__", "node_modules")


class Leftovers:
    """Watches the working folder, and the folders of the files that the command names."""

    def __init__(self, command: str) -> None:
        self._folders = [Path.cwd()]
        with suppress(ValueError):  # starting the program will say what is wrong with it
            files = [Path(word) for word in shlex.split(command) if os.path.isfile(word)]
            self._folders += [file.absolute().parent for file in files[-1:]]
        self._began_ns = {path: stat.st_mtime_ns for path, stat in self._files()}
        self._told: set[str] = set()
        self._lock = Lock()

    def newly_written(self) -> list[str]:
        """Each file once."""
        with self._lock:
            written = {
                path
                for path, stat in self._files()
                if stat.st_mtime_ns != self._began_ns.get(path) and not _is_our_output(stat)
            }
            written -= self._told
            self._told |= written
        return sorted(path.removeprefix(os.getcwd() + os.sep) for path in written)

    def _files(self) -> Iterator[tuple[str, os.stat_result]]:
        for folder in dict.fromkeys(self._folders):
            for entry in islice(_nearest_first(str(folder)), _MOST_FILES):
                with suppress(OSError):  # it has gone again
                    if entry.is_file():
                        yield entry.path, entry.stat()


def _nearest_first(top: str) -> Iterator[os.DirEntry[str]]:
    folders = [top]
    for folder in folders:
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                yield entry
                is_own = not entry.name.startswith(".") and entry.name not in _CACHES
                if is_own and entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)


def _is_our_output(stat: os.stat_result) -> bool:
    return any(os.path.samestat(stat, os.fstat(stream)) for stream in (1, 2))
