"""The rules: cards, plays, the auction and the score."""
