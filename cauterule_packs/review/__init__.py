"""Promotion, rule diffs and forges."""
