"""What surrounds a route in a server: its input, search slots, logs and metrics."""
