"""An HTTP endpoint or an MCP server that speaks the action contract, in a model's place."""

import json
import os
import shlex
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

import httpx2
lazy from mcp import Client, StdioServerParameters, stdio_client
lazy from mcp.client.streamable_http import streamable_http_client

from maquette import limits
from maquette.agent import contract, faults
from maquette.agent.briefing import Briefing, Heard
from maquette.agent.providers import Endpoint, NeedsModel, is_command
from maquette.agent.servers import client_for
from maquette.agent.speech import Call, Response
from maquette.agent.tester import Seen
from maquette.drafts.tree import Snapshot
from maquette.errors import MaquetteError

ANSWER_SECONDS = 600


@dataclass
class Outside:
    endpoint: Endpoint

    def brief(self, briefing: Briefing) -> Collection[str]:
        self._briefing = briefing
        return self._prepare(briefing.trouble(), briefing.snapshot)

    def send_back(self, problem: str, snapshot: Snapshot) -> Collection[str]:
        return self._prepare([f"Your last reply led to this. Fix the cause.\n{problem}"], snapshot)

    def answer(self, call: Call, result: Seen) -> None:
        """No action awaits an answer."""

    async def respond(self, heard: Heard) -> Response:
        return Response(contract.parts(await exchange(self.endpoint, self._request)))

    def _prepare(self, trouble: list[str], snapshot: Snapshot) -> Collection[str]:
        briefing = self._briefing
        self._request = contract.Request(
            prompt="\n\n".join([briefing.prompt.text, *briefing.attached(), *trouble]),
            sources=contract.source_texts(snapshot),
            fields=contract.fields(snapshot),
            selection=briefing.prompt.selection,
            capabilities=sorted(briefing.capabilities),
        )
        return snapshot.tree


async def exchange(endpoint: Endpoint, request: contract.Request) -> str:
    try:
        return await (_post if endpoint.provider == "contract" else _call)(endpoint, request.model_dump())
    except Exception as error:
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        if isinstance(cause, MaquetteError):
            raise cause from None
        if isinstance(cause, httpx2.HTTPError):
            raise faults.unreachable(endpoint) from None
        raise MaquetteError(f"The server did not answer. {faults.detail(endpoint, str(cause))}") from None


async def _post(endpoint: Endpoint, request: dict[str, object]) -> str:
    body = bytearray()
    async with (
        client_for(endpoint, keyed=True) as client,
        client.stream("POST", endpoint.base_url, json=request) as response,
    ):
        async for piece in response.aiter_bytes():
            body += piece
            if len(body) > limits.ATTACHMENT_BYTES:
                raise MaquetteError(
                    f"The reply passed the limit of {limits.ATTACHMENT_BYTES // limits.MB} MB."
                )
    words = body.decode(errors="replace")
    if response.status_code == 404:
        raise NeedsModel(f"{faults.host(endpoint)} has nothing at that address.")
    if not response.is_success:
        raise faults.refused(endpoint, response.status_code, faults.detail(endpoint, words))
    return words


async def _call(endpoint: Endpoint, request: dict[str, object]) -> str:
    async with client_for(endpoint, keyed=True) as http:
        with Path(os.devnull).open("w") as nowhere:
            if is_command(endpoint.provider, endpoint.base_url):
                program, *arguments = shlex.split(endpoint.base_url, posix=os.name != "nt")
                transport = stdio_client(StdioServerParameters(command=program, args=arguments), nowhere)
            else:
                transport = streamable_http_client(endpoint.base_url, http_client=http)
            async with Client(transport, read_timeout_seconds=ANSWER_SECONDS) as client:
                offered = {
                    t.name: t.input_schema.get("properties", {}) for t in (await client.list_tools()).tools
                }
                fitting = (name for name, takes in offered.items() if {"prompt", "sources"} <= takes.keys())
                if (name := endpoint.model or next(fitting, "")) not in offered:
                    wanted = f"called “{name}”" if name else "that takes `prompt` and `sources`"
                    raise NeedsModel(f"The MCP server has no tool {wanted}.")
                result = await client.call_tool(name, request)
    words = "".join(getattr(block, "text", "") for block in result.content)
    if result.is_error:
        raise MaquetteError(f"The MCP server reported an error. {faults.detail(endpoint, words)}")
    return words or json.dumps(result.structured_content)
