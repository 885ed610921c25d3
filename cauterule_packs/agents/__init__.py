"""Hooks, exports, imports, MCP and framework adapters."""
