"""What surrounds a route in a server: bodies, headers, search slots, logs and metrics."""
