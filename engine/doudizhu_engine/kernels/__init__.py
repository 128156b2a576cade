"""What all compiled code stands on: compiling, bits, vectors, moves and the state of a game."""
