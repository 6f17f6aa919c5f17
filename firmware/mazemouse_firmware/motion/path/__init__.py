"""The path ahead of the robot, as a chain of segments."""
