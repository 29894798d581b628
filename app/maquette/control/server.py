"""The MCP server, on stdio."""

import asyncio
import base64
import json
import threading
from concurrent.futures import Future
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from maquette import limits
from maquette.agent.attachments import media_type_of
from maquette.agent.context import guide
from maquette.control.messages import Answer, Call, Caller
from maquette.control.relay import Relay
from maquette.control.tools import TOOLS
from maquette.errors import MaquetteError

GUIDE = "maquette://guide"
INSTRUCTIONS = (
    "Maquette builds small React apps and runs them in a sandbox, while a designer watches."
    f" Read {GUIDE} before you write one. Each write answers with how the app builds and renders."
    " A hot swap keeps state, which can hide a crash at start-up, so end your work with `look`."
)
Context = ServerRequestContext[Any]


def serve(relay: Relay) -> None:
    """Until the client hangs up."""

    def caller(context: Context) -> Caller:
        client = context.session.client_params
        return relay.caller(client.client_info.name if client else "")

    async def list_tools(context: Context, _: object) -> types.ListToolsResult:
        threading.Thread(target=relay.greet, args=[caller(context)], daemon=True).start()
        listed = [
            types.Tool(name=name, description=tool.__doc__, input_schema=tool.model_json_schema())
            for name, tool in TOOLS.items()
        ]
        return types.ListToolsResult(tools=listed)

    async def call_tool(context: Context, asked: types.CallToolRequestParams) -> types.CallToolResult:
        call = Call(caller=caller(context), tool=asked.name, arguments=json.dumps(asked.arguments or {}))
        return _result(await _in_time(relay, call))

    async def list_resources(_context: Context, _: object) -> types.ListResourcesResult:
        about = "How to write an app for Maquette, and what it can import"
        only = types.Resource(uri=GUIDE, name="guide", description=about, mime_type="text/markdown")
        return types.ListResourcesResult(resources=[only])

    async def read_resource(_: Context, asked: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        if asked.uri != GUIDE:
            raise MCPError(types.INVALID_PARAMS, f"The only resource is {GUIDE}.")
        text = types.TextResourceContents(uri=GUIDE, text=guide(calls_tools=True), mime_type="text/markdown")
        return types.ReadResourceResult(contents=[text])

    server = Server(
        "maquette",
        version=version("maquette-studio"),
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources,
        on_read_resource=read_resource,
    )

    async def run() -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    asyncio.run(run())


async def _in_time(relay: Relay, call: Call) -> Answer:
    answer: Future[Answer] = Future()
    answer.set_running_or_notify_cancel()

    def perform() -> None:
        try:
            answer.set_result(relay.perform(call))
        except Exception as error:
            answer.set_result(Answer.of_error(error))

    # A daemon, so that a call which never ends cannot keep the server from quitting.
    threading.Thread(target=perform, name="call", daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(answer), limits.AGENT_CALL_SECONDS + 1)
    except TimeoutError:
        words = f"The call passed the limit of {limits.AGENT_CALL_SECONDS:g} s. It may or may not be done."
        return Answer.of_error(MaquetteError(words))


def _result(answer: Answer) -> types.CallToolResult:
    data = None if answer.data is None or answer.failed else json.dumps(answer.data, ensure_ascii=False)
    content: list[types.ContentBlock] = [
        types.TextContent(text=text) for text in [*filter(None, (data, answer.text))] or [""]
    ]
    if answer.picture:
        kind = media_type_of(answer.picture)
        content.append(types.ImageContent(data=base64.b64encode(answer.picture).decode(), mime_type=kind))
    return types.CallToolResult(content=content, structured_content=answer.data, is_error=answer.failed)
