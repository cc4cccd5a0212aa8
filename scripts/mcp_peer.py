"""Has a hero carry out some orders, through the official Python SDK of the Model Context Protocol.

mcp_peer.py ORDERS http://127.0.0.1:7171/mcp
mcp_peer.py ORDERS errant mcp --tick 10
"""

import asyncio
import os
import re
import sys

from mcp import Client, StdioServerParameters
from mcp.types import TextContent


async def call(client: Client, tool: str, **arguments: str) -> str:
    result = await client.call_tool(tool, arguments)
    text = "".join(part.text for part in result.content if isinstance(part, TextContent))
    print(f"{tool}: {text}")
    if result.is_error:
        raise RuntimeError(f"{tool} failed")
    return text


async def main(orders: str, server: str, *arguments: str) -> None:
    target = StdioServerParameters(command=server, args=list(arguments), env=dict(os.environ)) if arguments else server
    async with Client(target) as client:
        print("tools:", *sorted(tool.name for tool in (await client.list_tools()).tools))
        for resource in (await client.list_resources()).resources:
            await client.read_resource(str(resource.uri))
            print("resource:", resource.uri)
        await call(client, "look")
        await call(client, "order", orders=orders)
        while re.match("The hero has died|Something needs|The time is up, and", await call(client, "wait")):
            pass
        await call(client, "memory")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    asyncio.run(main(*sys.argv[1:]))
