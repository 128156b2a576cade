"""Searched advice: suggestions, calls, exact solutions and reviews."""
