"""Routes: finding them by cells or by time, and turning them into moves."""
