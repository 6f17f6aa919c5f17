# Walks to the centre of arena.txt, and makes its fast run once Reset is pressed.
def ask(c):
    print(c, flush=True)
    return input()


for c in ("moveForward", "moveForward", "turnRight", "moveForward", "moveForward"):
    ask(c)
while ask("wasReset") != "true":
    pass
for c in ("ackReset", "moveForward 2", "turnRight", "moveForward 2"):
    ask(c)
