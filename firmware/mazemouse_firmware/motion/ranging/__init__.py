"""Finding the way by time-of-flight rangers. Only a robot that has them imports this."""
