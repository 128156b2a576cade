"""The exact solver for open hands. `driver` is the way in."""
