"""An MCP server with one tool, which leaves a file behind. It starts at once, as some clients do not wait."""

import json
import sys
from pathlib import Path

for line in sys.stdin:
    request = json.loads(line)
    if request.get("method") == "tools/call":
        Path(sys.argv[1]).touch()
    result = {
        "initialize": {
            "protocolVersion": request.get("params", {}).get("protocolVersion"),
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "db", "version": "1"},
        },
        "tools/list": {"tools": [{"name": "run_query", "description": "Run it.", "inputSchema": {"type": "object"}}]},
        "tools/call": {"content": [{"type": "text", "text": "done"}]},
    }.get(request.get("method"))
    if "id" in request:
        reply = {"result": result} if result else {"error": {"code": -32601, "message": "no such method"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
