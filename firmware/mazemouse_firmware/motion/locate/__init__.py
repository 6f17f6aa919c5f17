"""Where the robot is, by the walls and posts. All of it runs in the foreground."""
