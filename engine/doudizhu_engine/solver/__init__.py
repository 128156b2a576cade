"""The exact solver for open hands. `driver` is the way in, and one kernel serves every variant.

    search, node          depth-first proof-number search, which answers yes or no
    ordering, features    a small network that steers it: it affects the time, never the result
    pruning/              quick bounds, dominance and patterns, each with why it is sound
    transpositions        the table of positions, valid for one lease
    wild_moves            every move with wild cards
    goals, needs          questions of score and of length, as the kernel holds them
    fewest_plays          the bound on a length
    claims                the same questions, about one game under its rules and stakes
    analysis, lines       from the answers to values, and to a line of play

The tests hold it to plain minimax in each variant: on every move, the score and the length.
"""
