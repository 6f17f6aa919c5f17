"""The host's end of the serial link: ports, numbered requests, and the robot's commands."""
