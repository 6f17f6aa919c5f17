"""What a class hands in: for each rule, programs that are right, wrong and broken."""

from typing import NamedTuple

from support.tools import ROOT

MAZES = ROOT / "examples/mazes"


class HandIn(NamedTuple):
    source: str
    mark: str = "right"
    remark: str = ""  # a part of what the mark sheet should say


def explorer(body, top=""):
    """`body` is that of choose(), and begins on line 9. `top` is line 2."""
    lines = "".join(f"        {line}\n" for line in body.splitlines())
    return (
        f"from mazemouse_firmware import *\n{top}\nclass Mine:\n"
        "    def __init__(self, maze):\n        self.maze, self.had = maze, []\n"
        "    def choose(self, cell, heading):\n        maze = self.maze\n"
        f"        exits = lambda *ways: [w % 4 for w in ways if maze.is_open(cell, w % 4)]\n{lines}"
    )


def planner(body, top=""):
    """`body` is that of plan(), and begins on line 3."""
    return f"{top}\ndef plan(maze):\n" + "".join(f"    {line}\n" for line in body.splitlines())


RIGHT_HAND = "return exits(heading + 1, heading, heading + 3, heading + 2)[0]"
NOTICES = "if {0} in self.had: {1}\nself.had.append({0})\n" + RIGHT_HAND
GIVING_UP = "from mazemouse_firmware.explorers.giving_up import *"
COUNTING = "self.had.append(cell)\n"
FEWEST = "return min(exits({}), key=lambda w: self.had.count(maze.neighbour(cell, w)))"
BFS = (ROOT / "examples/my_bfs.py").read_text()

FOLLOWERS = {
    "plain": HandIn(explorer(RIGHT_HAND)),
    "talkative": HandIn(explorer("print(cell, file=sys.stdout)\n" + RIGHT_HAND, "import sys")),
    "sees_loops": HandIn(explorer(NOTICES.format("(cell, heading)", "raise ValueError"))),
    "sees_loops_sooner": HandIn(
        explorer(NOTICES.format(f"(cell, {RIGHT_HAND[7:]})", "raise WallFollowerLoop"), GIVING_UP)
    ),
    "lectures_tip": HandIn(
        explorer("return exits(heading + 3, heading, heading + 1, heading + 2)[0]"),
        "wrong",
        "01-lecture.txt: move 1, at 0,4 facing south, went east instead of south. "
        "This is the left hand.",
    ),
    "ahead_first": HandIn(
        explorer("return exits(heading, heading + 1, heading + 3, heading + 2)[0]"),
        "wrong",
        "01-lecture.txt: move 7, at 0,2 facing north, went north instead of east.",
    ),
    "gives_up_too_soon": HandIn(
        explorer(NOTICES.format("cell", "raise WallFollowerLoop"), GIVING_UP),
        "wrong",
        "move 6, at 0,1 facing north, gave up instead of north.",
    ),
    "our_flood": HandIn(
        "from mazemouse_firmware.explorers.flood import Flood\nclass Mine(Flood): pass\n",
        "wrong",
        "This is flood fill. It imports our own mazemouse_firmware.explorers.flood.",
    ),
    "never_turns_back": HandIn(
        explorer("return exits(heading + 1, heading, heading + 3)[0]"), "broken", "9: IndexError"
    ),
    "base_exception": HandIn(explorer("raise BaseException('oh')"), "broken", "9: BaseException"),
    "sleeper": HandIn(explorer("while 1: time.sleep_ms(9)", "import time"), "broken", "9: Endless"),
    "spinner": HandIn(explorer("while 1: pass"), "broken", "line 9: EndlessLoop"),
    "long_c_call": HandIn(explorer("sum(range(10**12))"), "broken", "line 9: EndlessLoop"),
    "no_syntax": HandIn("class Mine(:\n", "broken", "line 1: SyntaxError"),
}
LEAST_VISITED = {
    "plain": HandIn(explorer(COUNTING + FEWEST.format("1, 2, 3, 0"))),
    "north_first": HandIn(explorer(COUNTING + FEWEST.format("0, 1, 2, 3")), "wrong", "ties must"),
    "y_down": HandIn(explorer(COUNTING + FEWEST.format("1, 0, 3, 2")), "wrong", "ties must"),
    "west_last": HandIn(explorer(COUNTING + FEWEST.format("1, 2, 0, 3")), "wrong", "ties must"),
    "start_uncounted": HandIn(
        explorer("self.had.append(cell if self.had else -1)\n" + FEWEST.format("1, 2, 3, 0")),
        "wrong",
    ),
    "seen_or_not": HandIn(
        explorer("self.had = list({cell, *self.had})\n" + FEWEST.format("1, 2, 3, 0")), "wrong"
    ),
}
PLANNERS = {
    "plain": HandIn(BFS),
    "other_order": HandIn(BFS.replace("(EAST, SOUTH, WEST, NORTH)", "(NORTH, WEST, SOUTH, EAST)")),
    "talkative": HandIn(BFS + "import sys\nprint('hello', file=sys.stdout)\n"),
    "depth_first": HandIn(BFS.replace("popleft", "pop"), "wrong", "will do; move"),
    "one_goal": HandIn(BFS.replace("in maze.goals", "== maze.goals[0]"), "wrong", "will do"),
    "not_reversed": HandIn(BFS.replace("[::-1]", ""), "wrong", "not legal"),
    "trusts_unknown_walls": HandIn(
        BFS.replace("maze.is_open", "not maze.is_wall"), "wrong", "an unseen opening"
    ),
    "expects_a_route": HandIn(BFS.replace("while queue", "while 1"), "broken", "10-no-route.txt"),
    "blocks": HandIn(
        planner("q = queue.Queue()\nwhile q: q.get()", "import queue"), "broken", "4: EndlessLoop"
    ),
    "sleeper": HandIn(planner("time.sleep(999)", "import time"), "broken", "line 3: EndlessLoop"),
    "long_c_call": HandIn(planner("sum(range(10**12))"), "broken", "line 3: EndlessLoop"),
    "base_exception": HandIn(planner("raise BaseException"), "broken", "line 3: BaseException"),
    "exits": HandIn(planner("os._exit(0)", "import os"), "broken", "it ended Python"),
}


def hand_in(folder, hand_ins):
    folder.mkdir(exist_ok=True)
    for name, program in hand_ins.items():
        (folder / f"{name}.py").write_text(program.source, encoding="utf-8")
    return folder
