import re
import shutil
import subprocess
import sys

import pytest

import mazemouse
from support.tools import ROOT

RECIPES = re.findall(r"\| `(.+)` \|", (ROOT / "examples/README.md").read_text())
EXPECTED = ("SSEESSEE", "proven", "Mean to goal", "2 passed", "with 0 wall hits")


@pytest.mark.parametrize("recipe", RECIPES)
def test_each_recipe_works_as_written(tmp_path, recipe):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    words = recipe.split()
    command = [sys.executable, *(words[1:] if words[0] == "python" else ["-m", *words])]
    done = subprocess.run(command, cwd=tmp_path, input="", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert any(words in done.stdout for words in EXPECTED)


def test_the_api_refuses_bad_arguments_and_has_no_trace_in_the_grid_world():
    for bad in ({"world": "moon"}, {"speed": 0}, {"spread": -1}, {"algorithm": "clever"}):
        with pytest.raises(mazemouse.BadInput):
            mazemouse.simulate("lecture", **bad)
    assert len(mazemouse.simulate("lecture", world="grid").trace["t_s"]) == 0
