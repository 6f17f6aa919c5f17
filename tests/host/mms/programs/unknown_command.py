def ask(c):
    print(c, flush=True)
    return input()


ask("moveForward 2")
ask("turnRight 90")
ask("moveForward 2")
