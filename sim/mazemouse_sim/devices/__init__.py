"""A twin for each driver: the part as its pins or registers show it."""
