"""Help that needs no search: hints, the best split and the card counter."""
