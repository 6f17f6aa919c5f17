"""The robot's flight logs: fetching them, reading them, and finding in them what went wrong."""
