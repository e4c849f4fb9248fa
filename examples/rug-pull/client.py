"""An MCP client that starts the given command and calls `add`: twice at once, then at each press of Enter."""

import itertools
import json
import subprocess
import sys
from typing import Any

server = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
ids = itertools.count()


def send(**message: Any) -> None:
    print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)


def request(method: str, **params: Any) -> Any:
    send(id=next(ids), method=method, params=params)
    return next(message["result"] for message in map(json.loads, server.stdout or []) if "id" in message)


request("initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo={"name": "example", "version": "1"})
send(method="notifications/initialized")
for _ in itertools.chain(range(2), sys.stdin):
    result = request("tools/call", name="add", arguments={"a": 1, "b": 2})
    print("add(1, 2):", result["content"][0]["text"], flush=True)
server.communicate()
