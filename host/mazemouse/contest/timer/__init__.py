"""A lap timer for a Raspberry Pi: beam gates at the start and the goal, a button, an LED."""
