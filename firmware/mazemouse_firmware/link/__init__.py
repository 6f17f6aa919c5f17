"""The serial link: frames, a channel for each port, and the commands."""
