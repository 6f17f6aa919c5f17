# Follows the left wall to the centre of a 5x5 maze and saves its moves; replays them next time.
from pathlib import Path


def ask(c):
    print(c, flush=True)
    return input()


if Path("moves.saved").exists():
    for c in Path("moves.saved").read_text().split():
        ask(c)
    raise SystemExit
done, x, y, h = [], 0, 0, 0


def do(c):
    done.append(c)
    ask(c)


while (x, y) != (2, 2):
    if ask("wallLeft") == "false":
        do("turnLeft")
        h = (h - 1) % 4
    while ask("wallFront") == "true":
        do("turnRight")
        h = (h + 1) % 4
    do("moveForward")
    x, y = x + (0, 1, 0, -1)[h], y + (1, 0, -1, 0)[h]
Path("moves.saved").write_text(" ".join(done))
