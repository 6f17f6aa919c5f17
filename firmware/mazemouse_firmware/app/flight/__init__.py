"""The flight recorder, and its logs in flash."""
