"""Tells what `deploy` put on a board from what someone wrote or edited there, and keeps that."""

from __future__ import annotations

import json
import re
from hashlib import sha256
from itertools import count

from ...errors import Warn
from .pico import Pico

MANIFEST = "deployed.json"  # the SHA-256 of each file that could be edited, as it was deployed
_FORMAT = 1
_NAMED = 4
# Release 0.1.0 wrote no manifest.
_FIRST_RELEASE = {"main.py": "9f9948810a954193ba97937950dba69e032ef2e6b564e1a3ad521b1e1bac3a90"}


def read_manifest(pico: Pico) -> dict[str, str]:
    if not pico.exists(MANIFEST):
        return _FIRST_RELEASE
    try:
        return dict(json.loads(pico.read(MANIFEST))["sha256"])
    except (ValueError, TypeError, KeyError):
        return {}  # so everything is kept


def new_manifest(recorded: dict[str, str], wanted: dict[str, bytes]) -> bytes:
    """Earlier entries stay, as does an explorer when none is deployed."""
    digests = {name: sha256(data).hexdigest() for name, data in wanted.items() if _editable(name)}
    return json.dumps({"format": _FORMAT, "sha256": recorded | digests}, sort_keys=True).encode()


def owners_work(
    pico: Pico, names: list[str], wanted: dict[str, bytes], recorded: dict[str, str]
) -> list[str]:
    """Those of the named files that are on the board, and that no deploy put there as they are."""
    return [
        name
        for name in filter(_editable, names)
        if pico.digest(name) not in (None, recorded.get(name))
        and not (name in wanted and pico.holds(name, wanted[name]))
    ]


def keep_aside(pico: Pico, names: list[str], warn: Warn) -> list[str]:
    """Rename main.py to main_old1.py, and folder/file.py to folder_old1/file.py."""
    if not names:
        return []
    attempts = ([re.sub(r"^[^./]*", rf"\g<0>_old{n}", name) for name in names] for n in count(1))
    spares = next(spares for spares in attempts if not any(map(pico.exists, spares)))
    for name, spare in zip(names, spares, strict=True):
        pico.rename(name, spare)
    more = f" and {len(spares) - _NAMED} more" if len(spares) > _NAMED else ""
    warn(
        "Files that may have been edited on the board are being replaced. They are kept there, "
        f"and no longer used: {', '.join(spares[:_NAMED])}{more}."
    )
    return spares


def _editable(name: str) -> bool:
    return name != MANIFEST and not name.endswith(".mpy")
