"""Self-play for the solver's ordering network."""
