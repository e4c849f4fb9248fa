"""A server on the official Python SDK, 1.x or 2.x: `server.py TRANSPORT`, on the port in PORT."""

import os
import sys
from importlib.metadata import version
from typing import Any

address: dict[str, Any] = {} if sys.argv[1] == "stdio" else {"host": "127.0.0.1", "port": int(os.environ["PORT"])}
if version("mcp").startswith("1."):
    from mcp.server.fastmcp import FastMCP

    server, address = FastMCP("sums", instructions="Does sums.", **address), {}
else:
    from mcp.server.mcpserver import MCPServer

    server = MCPServer("sums", instructions="Does sums.")


@server.tool()
def add(a: int, b: int) -> int:
    """Adds two numbers."""
    return a + b


@server.tool()
def first_squares(count: int) -> list[int]:
    """Lists the first square numbers."""
    return [n * n for n in range(count)]


@server.prompt()
def explain(topic: str) -> str:
    """Asks for an explanation."""
    return f"Explain {topic}."


server.run(sys.argv[1], **address)
