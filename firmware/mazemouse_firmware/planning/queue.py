"""The planner's queue is the firmware's largest buffer, and a heap in use may have no gap for it.

So it is made at boot, and lent to each plan. An emptied list keeps its room in MicroPython.
"""

_ROOM = 1024

spare_queues: "list[list[int]]" = []


def reserve_queue() -> None:
    spare_queues.append([0] * _ROOM)
