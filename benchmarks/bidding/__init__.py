"""Matches between bidders."""
