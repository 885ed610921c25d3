"""Episodes, clusters and candidates."""
