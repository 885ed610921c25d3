"""Answering an event: the hook, `cauter run` and background learning."""
