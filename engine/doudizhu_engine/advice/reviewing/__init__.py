"""A game's review: each decision judged from what its seat could see, and beside it the truth."""
