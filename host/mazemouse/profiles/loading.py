"""Loads a profile. A user's own can name a base, and then only the keys that differ:

base = "gemini"
[wheels]
counts_per_turn = 1400
"""

from __future__ import annotations

import re
import reprlib
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from mazemouse_sim.bundle import bundled

from ..errors import BadInput
from ..files import userfiles
from .schema import SCHEMA, Profile
from .wiring import check_wiring

BUILT_IN = ("gemini", "gemini-sprint")
FORMAT = 1

_TOP_KEYS = ("format", "name", "base")
_ALL_KEYS = [f"{table}.{key}" for table, kinds in SCHEMA.items() for key in kinds]
# What a word processor makes of quotes and minus signs.
_TYPOGRAPHY = str.maketrans("\u201c\u201d\u2018\u2019\u2212\u2013", "\"\"''--")
_MARKDOWN_FENCE = re.compile(r"^```.*", re.MULTILINE)
_CAPITAL_FLAG = re.compile(r"=[ \t]*(?:true|false)\b", re.IGNORECASE)


def load_profile(name_or_path: str | Path) -> Profile:
    """load_profile("gemini")["wheels"]["track_mm"] == 76.0. Raises BadInput."""
    path = _find(str(name_or_path))
    text = userfiles.decode(userfiles.read_bytes(path))
    try:
        return checked_profile(_parse(text), default_name=path.stem)
    except BadInput as fault:
        raise BadInput(f"{name_or_path}: {fault}") from None


def checked_profile(given: Any, default_name: str = "robot") -> Profile:
    """The profile that these tables describe. Raises BadInput."""
    if not isinstance(given, dict):
        raise BadInput("It is not a profile.")
    profile = _build(given, default_name)
    check_wiring(profile)
    _check_geometry(profile)
    return profile


def _find(name: str) -> Path:
    if name in BUILT_IN:
        return bundled(f"hardware/{name}.toml")
    if not Path(name).exists():
        raise BadInput(
            f"There is no robot or profile file '{name}'. "
            f"Give {', '.join(BUILT_IN)} or the path of a TOML profile."
        )
    return Path(name)


def _parse(text: str) -> dict[str, Any]:
    text = _CAPITAL_FLAG.sub(lambda flag: flag.group().lower(), text.translate(_TYPOGRAPHY))
    try:
        return tomllib.loads(_MARKDOWN_FENCE.sub("", text))
    except (ValueError, RecursionError) as error:
        raise BadInput(
            f"It is not TOML: {error}. Write key = value, with # before any note."
        ) from None


def _build(given: dict[str, Any], default_name: str) -> Profile:
    version = given.get("format", FORMAT)
    if type(version) is int and version > FORMAT:
        raise BadInput(f"Its format, {version}, is newer than {FORMAT}. Upgrade mazemouse.")
    if version != FORMAT:
        raise BadInput(f"format is {reprlib.repr(version)}. Write format = {FORMAT}.")
    _check_keys(given)
    base = given.get("base")
    if base is not None and base not in BUILT_IN:
        raise BadInput(f"base is {reprlib.repr(base)}. Choose from {', '.join(BUILT_IN)}.")
    inherited = load_profile(base) if base else {}

    profile: Profile = {"format": FORMAT, "name": str(given.get("name", default_name))}
    for table in SCHEMA:
        profile[table] = _checked(table, {**inherited.get(table, {}), **given.get(table, {})})
    return profile


def _check_keys(given: dict[str, Any]) -> None:
    for name, value in given.items():
        if name in SCHEMA and isinstance(value, dict):
            for key in value.keys() - SCHEMA[name]:
                raise _unknown(f"key {name}.{key}", key, _ALL_KEYS)
        elif name in SCHEMA:
            raise BadInput(f"{name} is a table. Put its keys under a line that says [{name}].")
        elif isinstance(value, dict):
            raise _unknown(f"table [{name}]", name, SCHEMA)
        elif name not in _TOP_KEYS:
            raise _unknown(f"key {name}", name, [*_TOP_KEYS, *_ALL_KEYS])


def _unknown(what: str, typed: str, known: Iterable[str]) -> BadInput:
    by_last_part: dict[str, list[str]] = {}
    for name in known:
        by_last_part.setdefault(name.rpartition(".")[2], []).append(name)
    close = get_close_matches(typed.lower()[:50], by_last_part, n=1)
    advice = f"Did you mean {' or '.join(by_last_part[close[0]])}?" if close else "Remove it."
    return BadInput(f"A profile has no {what}. {advice}")


def _checked(table: str, values: dict[str, Any]) -> dict[str, Any]:
    for key, kind in SCHEMA[table].items():
        if key not in values:
            raise BadInput(
                f'{table}.{key} is missing. Add it, or put base = "gemini" on the first line.'
            )
        if not kind.accepts(values[key]):
            raise BadInput(f"{table}.{key} is {reprlib.repr(values[key])}. Make it {kind.wanted}.")
    return {key: kind.convert(values[key]) for key, kind in SCHEMA[table].items()}


def _check_geometry(profile: Profile) -> None:
    body, motors = profile["body"], profile["motors"]
    if body["chamfer_mm"] >= min(body["width_mm"] / 2, body["nose_mm"]):
        raise BadInput("body.chamfer_mm cuts off the whole nose. Make it smaller.")
    if motors["dead_band_v"] >= motors["battery_v"] / 2:
        raise BadInput("motors.dead_band_v is over half of motors.battery_v. Check both.")
