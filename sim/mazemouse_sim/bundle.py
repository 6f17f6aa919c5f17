"""Finds the files that live outside the three packages, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def bundled(relative_path: str) -> Path:
    """bundled("firmware/main.py"), bundled("hardware/gemini.toml")"""
    in_wheel = _PACKAGE / "bundled" / relative_path
    return in_wheel if in_wheel.exists() else _PACKAGE.parent.parent / relative_path
