"""Cards and turns as people and other programs write them, read in and written back."""
