"""What the robot measures of itself in the start cell."""
