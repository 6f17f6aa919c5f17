"""What a robot can be doing, and how a job can end, in the words that it sends and stores."""


class Phase:
    IDLE = "idle"
    CALIBRATE = "calibrate"
    EXPLORE = "explore"
    FAST = "fast"
    HOME = "home"
    REST = "rest"
    CHECK = "check"


class Status:
    OK = "ok"
    NO_ROUTE = "no-route"
    WALL_FOLLOWER_LOOP = "wall-follower-loop"
    TIMEOUT = "timeout"  # out of moves
    CRASHED = "crashed"
    USER_CODE_ERROR = "user-code-error"
    STOPPED = "stopped"
    INTERRUPTED = "interrupted"  # not ended yet, which is what a power cut leaves in flash
