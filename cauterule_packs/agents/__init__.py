"""The Python API, its framework adapters and the MCP server."""
