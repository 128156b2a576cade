"""Measurements of speed and strength. Run each with `python -m benchmarks.NAME --help`."""
