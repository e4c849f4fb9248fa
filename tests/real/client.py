"""The official Python client: `client.py ERA CALLS (URL | COMMAND...)` prints all that it sees as JSON."""

import json
import sys
from typing import Any

import anyio
from mcp import Client, StdioServerParameters, types
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client

era, calls, target, *arguments = sys.argv[1:]
seen: dict[str, Any] = {"questions": []}


async def elicit(_: Any, params: Any) -> types.ElicitResult:
    seen["questions"].append(params.message)
    return types.ElicitResult(action="accept", content={})


async def main() -> None:
    server: Any = target
    if target.endswith("/sse"):
        server = sse_client(target)
    elif not target.startswith("http://"):
        server = stdio_client(StdioServerParameters(command=target, args=arguments))
    async with Client(server, mode="legacy" if era == "legacy" else "auto", elicitation_callback=elicit) as client:
        seen["version"], seen["instructions"] = client.protocol_version, client.instructions
        seen["tools"] = (await client.list_tools()).model_dump(mode="json")
        if client.server_capabilities.prompts:
            seen["prompts"] = (await client.list_prompts()).model_dump(mode="json")
        seen["results"] = [(await client.call_tool(*call)).model_dump(mode="json") for call in json.loads(calls)]
    print(json.dumps(seen))


anyio.run(main)
