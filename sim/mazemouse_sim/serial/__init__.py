"""A virtual robot's serial ports, in this process or on a pty."""
