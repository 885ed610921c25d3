"""Our git hooks, beside whatever else manages the same ones."""
