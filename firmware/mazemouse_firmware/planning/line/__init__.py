"""The racing line: where to drive within the cells of a route, and how fast."""
