"""Contests: the rules, a simulated entry and the lap timer."""
