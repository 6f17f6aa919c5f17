"""What every Pico has: time, flash, ports, buttons and LEDs."""
