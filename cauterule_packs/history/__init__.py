"""Trajectories, one reader per format, redaction and the store."""
