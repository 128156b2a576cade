"""Self-play for the playing network."""
