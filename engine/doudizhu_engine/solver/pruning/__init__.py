"""Ways to settle or skip a position without searching it. Each file says why it is sound."""
