"""Manifests, sources, resolving, pins and publishing."""
