"""A virtual robot on a pty or a socket, for another process to talk to."""
