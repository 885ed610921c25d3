"""The rule, its YAML, patterns, lint, the merged set and its compiled index."""
