"""The public mazes and samples, which belong to other people and live beside the checkout."""

import csv
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"


def shared_path(relative_path):
    """shared_path("mazes/classic/apec2019.txt"). Skips the test where the file is absent."""
    path = SHARED / relative_path
    if not path.exists():
        pytest.skip(f"the public maze collection is not beside the checkout: no {relative_path}")
    return path


def reference_rows():
    """The rows of mazes/reference.csv, each with its maze's `path` added."""
    with shared_path("mazes/reference.csv").open(newline="") as file:
        return [{**row, "path": SHARED / "mazes" / row["maze"]} for row in csv.DictReader(file)]
