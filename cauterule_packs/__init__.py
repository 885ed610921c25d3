"""A git-native rule pack manager for AI coding agents."""

__version__ = "0.1.0"
