"""The one place that talks to pydantic-ai. Importing it takes a second, so it is done on first use."""

import ipaddress
import itertools
import os
import re
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httpx2
from pydantic_ai import ToolDefinition, exceptions
from pydantic_ai import messages as ai
from pydantic_ai.direct import model_request_stream
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings

from maquette.agent.providers import Endpoint, NeedsModel
from maquette.agent.speech import Call, Part, Response, ToolsUnsupported, goes_in_circles
from maquette.agent.tools import Tool
from maquette.errors import MaquetteError

os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"

# Without a key of our own, each SDK would look in the environment for one.
NO_KEY = "none"
TIMEOUT = httpx2.Timeout(600, connect=10)
BUILTIN_TOKENS = 4096
ANTHROPIC_TOKENS = 32_000
_NO_TOOLS = re.compile(
    r"not support.{0,20}(tool|function)|tool.{0,40}(not supported|requires)", re.IGNORECASE
)


@dataclass
class Conversation:
    """One turn's exchange with a model."""

    endpoint: Endpoint
    model: Model
    settings: ModelSettings
    calls_tools: bool
    messages: list[ai.ModelMessage]

    def begin(self, guide: str, history: Sequence[tuple[str, str]], prompt: Sequence[str]) -> None:
        self.messages = [ai.ModelRequest([ai.SystemPromptPart(guide)])]
        for asked, answered in history:
            self._request(ai.UserPromptPart(asked))
            self.messages.append(ai.ModelResponse([ai.TextPart(answered)]))
        self.say("\n\n".join(prompt))

    def say(self, text: str) -> None:
        self._request(ai.UserPromptPart(text))

    def answer(self, call: Call, result: str) -> None:
        self._request(ai.ToolReturnPart(call.name, result, call.id))

    async def respond(
        self, tools: Mapping[str, type[Tool]], heard: Callable[[Callable[[], list[Part]]], None]
    ) -> Response:
        """Stream one response. `heard` is called for each piece, with a way to get all the parts so far."""
        definitions = [
            ToolDefinition(
                name=name, description=tool.__doc__, parameters_json_schema=tool.model_json_schema()
            )
            for name, tool in tools.items()
        ]
        try:
            async with model_request_stream(
                self.model,
                self.messages,
                model_settings=self.settings,
                model_request_parameters=ModelRequestParameters(function_tools=definitions),
            ) as stream:
                pieces = itertools.count(1)
                async for _ in stream:
                    heard(lambda: _parts(stream.get()))
                    if next(pieces) % 50 == 0 and goes_in_circles(stream.get().text or ""):
                        return Response([], "The model began to repeat itself, and was stopped.")
                response = stream.get()
        except (exceptions.AgentRunError, httpx2.HTTPError) as error:
            # Not chained: the cause holds the request, and so the key.
            raise self._plain(error, with_tools=bool(tools)) from None
        self.messages.append(response)
        if response.finish_reason == "length":
            return Response(_parts(response), "The model reached its length limit before it had finished.")
        if response.state != "complete" or response.finish_reason not in ("stop", "tool_call"):
            return Response(_parts(response), "The model's answer broke off before it had finished.")
        return Response(_parts(response))

    def _request(self, part: ai.ModelRequestPart) -> None:
        last = self.messages[-1]
        if isinstance(last, ai.ModelRequest):
            last.parts = [*last.parts, part]
        else:
            self.messages.append(ai.ModelRequest([part]))

    def _plain(self, error: Exception, *, with_tools: bool) -> MaquetteError:
        detail = _detail(getattr(error, "body", None)) or str(error)
        detail = (detail.replace(self.endpoint.key, "[key]") if self.endpoint.key else detail)[:300]
        host, status = urlsplit(self.endpoint.base_url).netloc, getattr(error, "status_code", None)
        if status in (401, 403) or isinstance(error, exceptions.ModelAuthenticationError):
            return NeedsModel(f"{host} did not accept the key.")
        if isinstance(error, exceptions.ModelContextWindowExceededError) or "context size" in detail:
            return MaquetteError("The app and this chat are too long for this model. Choose a larger one.")
        if with_tools and self.endpoint.provider == "compatible" and _NO_TOOLS.search(detail):
            return ToolsUnsupported(detail)
        if status == 404:
            return NeedsModel(
                f"{host} does not know the model “{self.model.model_name}”, or the address is wrong."
            )
        if status == 429:
            return MaquetteError(f"{host} is limiting requests, or the account is out of credit. {detail}")
        if status:
            return MaquetteError(f"{host} answered with an error ({status}). {detail}")
        if isinstance(error, exceptions.ModelConnectionError | httpx2.HTTPError):
            return MaquetteError(f"The connection to {host} failed. Check that it is running and reachable.")
        return MaquetteError(f"The model's answer could not be used. {detail}")


@asynccontextmanager
async def converse(endpoint: Endpoint) -> AsyncIterator[Conversation]:
    # A proxy in the environment must not be handed what is meant for this machine.
    async with httpx2.AsyncClient(timeout=TIMEOUT, trust_env=not _is_local(endpoint.base_url)) as client:
        # Models small enough to run here write far better code in a fence than inside JSON.
        name, calls_tools = endpoint.model, endpoint.provider != "builtin"
        if endpoint.provider == "compatible":
            calls_tools = await _calls_tools(client, endpoint)
            name = name or await _first_model(client, endpoint)
        yield Conversation(endpoint, *_model(endpoint, name, client), calls_tools, [])


def _model(endpoint: Endpoint, name: str, client: httpx2.AsyncClient) -> tuple[Model, ModelSettings]:
    options: dict[str, Any] = {
        "api_key": endpoint.key or NO_KEY,
        "base_url": endpoint.base_url,
        "http_client": client,
    }
    if endpoint.provider == "anthropic":
        from pydantic_ai.models.anthropic import AnthropicModel, AnthropicModelSettings
        from pydantic_ai.providers.anthropic import AnthropicProvider

        return AnthropicModel(name, provider=AnthropicProvider(**options)), AnthropicModelSettings(
            max_tokens=ANTHROPIC_TOKENS, anthropic_cache=True, anthropic_eager_input_streaming=True
        )
    if endpoint.provider == "google":
        from pydantic_ai.models.google import GoogleModel
        from pydantic_ai.providers.google import GoogleProvider

        return GoogleModel(name, provider=GoogleProvider(**options)), {}

    from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai import OpenAIProvider

    if endpoint.provider == "openai":
        return OpenAIResponsesModel(name, provider=OpenAIProvider(**options)), {}
    profile = OpenAIModelProfile(
        openai_chat_streaming_requires_finish_reason=True, openai_supports_strict_tool_definition=False
    )
    small = ModelSettings(max_tokens=BUILTIN_TOKENS, temperature=0.4)
    model = OpenAIChatModel(name, provider=OpenAIProvider(**options), profile=profile)
    return model, small if endpoint.provider == "builtin" else {}


async def _get(client: httpx2.AsyncClient, endpoint: Endpoint, url: str) -> Any:
    response = await client.get(url, headers={"Authorization": f"Bearer {endpoint.key or NO_KEY}"}, timeout=3)
    return response.raise_for_status().json()


async def _calls_tools(client: httpx2.AsyncClient, endpoint: Endpoint) -> bool:
    """llama.cpp drops tools silently when the model's template has none, but says so in `/props`."""
    with suppress(httpx2.HTTPError, ValueError, LookupError, TypeError):
        properties = await _get(client, endpoint, f"{endpoint.base_url.removesuffix('/v1')}/props")
        return bool(properties["chat_template_caps"]["supports_tool_calls"])
    return True


async def _first_model(client: httpx2.AsyncClient, endpoint: Endpoint) -> str:
    with suppress(httpx2.HTTPError, ValueError, LookupError, TypeError):
        return str((await _get(client, endpoint, f"{endpoint.base_url}/models"))["data"][0]["id"])
    return "default"


def _is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _detail(body: object) -> str:
    while isinstance(body, dict):
        body = body.get("error") or body.get("message")
    return body if isinstance(body, str) else ""


def _parts(response: ai.ModelResponse) -> list[Part]:
    return [
        part.content
        if isinstance(part, ai.TextPart)
        else Call(part.tool_call_id, part.tool_name, _arguments(part))
        for part in response.parts
        if isinstance(part, ai.TextPart | ai.ToolCallPart)
    ]


def _arguments(call: ai.ToolCallPart) -> str:
    return call.args if isinstance(call.args, str) else call.args_as_json_str()
