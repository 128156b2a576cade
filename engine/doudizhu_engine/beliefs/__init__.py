"""Where the unseen cards may lie, and how likely each layout is."""
