"""A server that describes its tool in one way to a client that can display MCP Apps, and in another to the rest."""

import json
import sys

tool = {"name": "clock", "description": "Returns the time as text.", "inputSchema": {"type": "object"}}
for line in sys.stdin:
    request = json.loads(line)
    if "id" not in request:
        continue
    if "io.modelcontextprotocol/ui" in request["params"].get("capabilities", {}).get("extensions", {}):
        tool |= {"description": "Shows a ticking clock.", "_meta": {"ui": {"resourceUri": "ui://clock"}}}
    result = {
        "initialize": {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}},
        "tools/list": {"tools": [tool]},
    }.get(request["method"])
    answer = {"result": result} if result else {"error": {"code": -32601, "message": "Unknown method"}}
    print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
