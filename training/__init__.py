"""Self-play training of the network. Run `python -m training --help`."""
