# Goes to the centre of arena.txt and home again, for ever.
def ask(c):
    print(c, flush=True)
    return input()


while True:
    for c in "FFRFFRRFFLFFRR":
        ask({"F": "moveForward", "R": "turnRight", "L": "turnLeft"}[c])
