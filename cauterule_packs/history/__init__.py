"""Agent runs: their steps, the store, and snapshots."""
