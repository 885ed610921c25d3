"""Installing, checking and removing our hooks."""
