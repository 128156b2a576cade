"""Matches between players, over deals that each side plays from both ends."""
