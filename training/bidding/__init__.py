"""Self-play training of the calling network."""
