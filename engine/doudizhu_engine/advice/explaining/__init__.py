"""What `explain` adds to advice: the likely hands, and the likely next turns."""
