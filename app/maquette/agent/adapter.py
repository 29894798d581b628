"""A conversation through pydantic-ai. Importing that takes a second, so it is done on first use."""

import copy
import functools
import itertools
import os
import re
import warnings
from collections.abc import AsyncGenerator, Collection, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

import httpx2
from pydantic_ai import ToolDefinition, exceptions
from pydantic_ai import messages as ai
from pydantic_ai.direct import model_request_stream
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.native_tools import WebSearchTool
from pydantic_ai.settings import ModelSettings

from maquette.agent import context, faults, servers
from maquette.agent.attachments import for_a_model, media_type_of
from maquette.agent.briefing import Briefing, Heard
from maquette.agent.providers import SERVICES, Endpoint
from maquette.agent.speech import (
    Call,
    ContextFull,
    Link,
    Part,
    Response,
    ToolsUnsupported,
    Usage,
    goes_in_circles,
)
from maquette.agent.tester import Seen
from maquette.agent.tools import TOOLS
from maquette.agent.wires import model_for
from maquette.drafts.tree import Snapshot
from maquette.errors import MaquetteError

os.environ["PYDANTIC_AI_NO_VERSION_CHECK"] = "1"
# The connection test says it, in plain words.
warnings.simplefilter("ignore", exceptions.DeprecatedModelWarning)

FIX_WITH_TOOLS = "The app does not run. Fix the cause."
FIX_WITH_FENCES = "Fix this error. Reply with the complete corrected file in one code block."
BROKE_OFF = "The model's answer broke off before it had finished."
BLIND = "This model cannot see pictures, so it was told only of their names."
# Estimates that err towards too many tokens.
BYTES_A_TOKEN = 3
PICTURE_TOKENS = 1_200
ANSWER_TOKENS = 512
LEAST_WINDOW_FOR_TOOLS = 8_000
"""The tools and their guide take half of that. A smaller context gets the short guide, and fences."""
MOST_LINKS = 12
_DROPPED = (exceptions.ModelConnectionError, httpx2.HTTPError)
_NO_TOOLS = re.compile(
    r"not support.{0,20}(tool|function)|tool.{0,40}(not supported|requires)", re.IGNORECASE
)
_NO_PICTURES = re.compile(r"image|vision|multimodal", re.IGNORECASE)
_NO_SEARCH = re.compile(r"(web|google).?search|(native|built.?in) tools", re.IGNORECASE)


@dataclass
class Conversation:
    endpoint: Endpoint
    model: Model
    settings: ModelSettings
    can: servers.Abilities
    searches: bool
    _messages: list[ai.ModelMessage] = field(default_factory=list)
    _pictures: int = 0
    _remark: str | None = None
    _begun: bool = False
    """Whether some of the response has arrived."""

    def brief(self, briefing: Briefing) -> Collection[str]:
        self._messages = [ai.ModelRequest([ai.SystemPromptPart(context.guide(calls_tools=self.can.tools))])]
        attached = [each for each in briefing.prompt.attachments if each.kind != "document"]
        pictures = self._shown([for_a_model(a.name, briefing.snapshot.blob(a.digest)) for a in attached])
        room = context.SOURCE_CHARACTERS if self.can.tools else context.SMALL_MODEL_CHARACTERS
        if self.can.window:  # the sources get about a third of it
            room = min(room, self.can.window * BYTES_A_TOKEN // 3)
        if not self.can.tools:
            words, shown = context.with_fences(briefing, room)
            self._request(ai.UserPromptPart([*pictures, words] if pictures else words))
            return shown
        for turn in context.history(briefing.earlier, briefing.prompt):
            self._request(ai.UserPromptPart(turn.asked))
            self._messages.append(ai.ModelResponse([ai.TextPart(turn.answered)]))
        block, shown = context.with_tools(briefing, room)
        self._request(ai.UserPromptPart([briefing.prompt.text, ai.CachePoint(), block, *pictures]))
        return shown

    def send_back(self, problem: str, snapshot: Snapshot) -> Collection[str]:
        self._request(
            ai.UserPromptPart(f"{problem}\n\n{FIX_WITH_TOOLS if self.can.tools else FIX_WITH_FENCES}")
        )
        return ()

    def answer(self, call: Call, result: Seen) -> None:
        pictures = self._shown([result.picture]) if self.can.pictures else []
        self._request(
            ai.ToolReturnPart(call.name, [result.text, *pictures] if pictures else result.text, call.id)
        )

    async def respond(self, heard: Heard) -> Response:
        while True:
            self._begun = False
            try:
                response = await self._stream(heard)
            except (exceptions.AgentRunError, exceptions.UserError, httpx2.HTTPError) as error:
                # Not chained: the cause holds the request, and so the key.
                if self._begun and isinstance(error, _DROPPED) and self.endpoint.provider != "builtin":
                    return Response([], BROKE_OFF)
                if problem := self._recover(error):
                    raise problem from None
            else:
                remark, self._remark = self._remark, None
                return replace(response, remark=remark)

    async def ask_once(self, prompt: str, tokens: int) -> Response:
        """With no guide, no tools and no search."""
        self._messages, self.searches = [ai.ModelRequest([ai.UserPromptPart(prompt)])], False
        self.can, self.settings = replace(self.can, tools=False), self.settings | {"max_tokens": tokens}
        return await self.respond(lambda _: None)

    async def _stream(self, heard: Heard) -> Response:
        offered = ModelRequestParameters(
            function_tools=copy.deepcopy(_definitions()) if self.can.tools else [],
            native_tools=[WebSearchTool(optional=True)] if self.searches else [],
        )
        estimate = self._estimate(offered)
        if (window := self.can.window) and estimate + ANSWER_TOKENS > window:
            raise ContextFull(f"The server gives it {window:,} tokens, and about {estimate:,} would be sent.")
        async with model_request_stream(
            self.model, self._messages, model_settings=self.settings, model_request_parameters=offered
        ) as stream:
            pieces = itertools.count(1)
            async for _ in stream:
                self._begun = True
                heard(lambda: _parts(stream.get()))
                if next(pieces) % 50 == 0 and goes_in_circles(stream.get().text or ""):
                    spent = Usage(
                        requests=1,
                        input_tokens=estimate,
                        output_tokens=len(stream.get().text or "") // BYTES_A_TOKEN,
                    )
                    return Response([], "The model began to repeat itself, and was stopped.", spent)
            response = stream.get()
        self._messages.append(response)
        usage, paused, cut_off = self._usage(response), response.state == "suspended", None
        if _was_cut(usage, estimate, window):
            raise ContextFull(
                f"The server read only {usage.input_tokens:,} tokens, so its answer was not used."
            )
        if response.finish_reason == "length":
            cut_off = "The model reached its length limit before it had finished."
        elif not paused and (
            response.state != "complete" or response.finish_reason not in ("stop", "tool_call")
        ):
            cut_off = BROKE_OFF
        links = list({link.url: link for link in _links(response)}.values())[:MOST_LINKS]
        return Response(_parts(response), cut_off, usage, links, paused)

    def _recover(self, error: Exception) -> MaquetteError | None:
        """None once whatever the server objected to has been left out."""
        words = faults.detail(self.endpoint, getattr(error, "body", None)) or faults.detail(
            self.endpoint, str(error)
        )
        status = getattr(error, "status_code", None)
        if isinstance(error, exceptions.ModelContextWindowExceededError):
            return ContextFull()
        if self.searches and status in (None, 400, 403) and _NO_SEARCH.search(words):
            self.searches = False
            return None
        if (
            self.can.pictures
            and self._pictures
            and status in (400, 404, 415, 422, 500)
            and _NO_PICTURES.search(words)
        ):
            self.can, self._pictures, self._remark = replace(self.can, pictures=False), 0, BLIND
            for part in [part for message in self._messages for part in message.parts]:
                if isinstance(part, ai.UserPromptPart | ai.ToolReturnPart) and isinstance(part.content, list):
                    part.content[:] = [
                        each for each in part.content if not isinstance(each, ai.BinaryContent)
                    ]
            return None
        if self.can.tools and self.endpoint.provider == "compatible" and _NO_TOOLS.search(words):
            self.can = replace(self.can, tools=False)
            return ToolsUnsupported(words)
        if not status and isinstance(error, _DROPPED):
            return faults.unreachable(self.endpoint)
        return faults.refused(
            self.endpoint, 401 if isinstance(error, exceptions.ModelAuthenticationError) else status, words
        )

    def _shown(self, pictures: list[bytes | None]) -> list[ai.BinaryContent]:
        found = [ai.BinaryContent(each, media_type=media_type_of(each)) for each in pictures if each]
        if found and not self.can.pictures:
            self._remark = BLIND
            return []
        self._pictures += len(found)
        return found

    def _request(self, part: ai.ModelRequestPart) -> None:
        last = self._messages[-1]
        if isinstance(last, ai.ModelRequest):
            last.parts = [*last.parts, part]
        else:
            self._messages.append(ai.ModelRequest([part]))

    def _estimate(self, offered: ModelRequestParameters) -> int:
        texts = [f"{tool.description} {tool.parameters_json_schema}" for tool in offered.function_tools]
        for part in [part for message in self._messages for part in message.parts]:
            content = _arguments(part) if isinstance(part, ai.ToolCallPart) else getattr(part, "content", "")
            texts += [
                each
                for each in (content if isinstance(content, list) else [content])
                if isinstance(each, str)
            ]
        return len("".join(texts).encode(errors="replace")) // BYTES_A_TOKEN + self._pictures * PICTURE_TOKENS

    def _usage(self, response: ai.ModelResponse) -> Usage:
        used, cost = response.usage, response.usage.cost
        # Another server's model may bear a hosted one's name, but not its price.
        if cost is None and self.endpoint.provider in SERVICES:
            with suppress(LookupError, ValueError):  # no price is known, or the tokens were not counted
                cost = replace(response, provider_url=None).cost().total_price
        return Usage(
            requests=1,
            input_tokens=used.input_tokens,
            cached_tokens=used.cache_read_tokens,
            output_tokens=used.output_tokens,
            cost=None if cost is None else float(cost),
        )


@asynccontextmanager
async def converse(endpoint: Endpoint) -> AsyncGenerator[Conversation]:
    can = servers.Abilities()
    if endpoint.provider == "builtin":
        # Models small enough to run here write far better code in a fence than inside JSON.
        can = servers.Abilities(tools=False, pictures=False)
    elif endpoint.provider == "compatible":
        if not endpoint.model:
            endpoint = replace(endpoint, model="default")
            with suppress(MaquetteError, IndexError):
                endpoint = replace(endpoint, model=(await servers.model_names(endpoint))[0])
        can = await servers.abilities(endpoint)
        if can.window and can.window < LEAST_WINDOW_FOR_TOOLS:
            can = replace(can, tools=False)
    async with servers.client_for(endpoint) as client:
        yield Conversation(endpoint, *model_for(endpoint, client), can, endpoint.provider in SERVICES)


def rehearse(endpoint: Endpoint) -> None:
    model_for(endpoint, servers.client_for(endpoint))
    _definitions()


@functools.cache
def _definitions() -> list[ToolDefinition]:
    return [
        ToolDefinition(name=name, description=tool.__doc__, parameters_json_schema=tool.model_json_schema())
        for name, tool in TOOLS.items()
    ]


def _was_cut(usage: Usage, estimate: int, window: int | None) -> bool:
    """A server that cuts a prompt still counts honestly: far too few tokens, and just a window's worth."""
    read = usage.input_tokens
    if window:
        return read + usage.output_tokens > window
    return read < estimate * 0.6 and any(abs(read - 2**power) <= 8 for power in range(11, 18))


def _parts(response: ai.ModelResponse) -> list[Part]:
    parts: list[Part] = []
    for previous, part in itertools.pairwise([None, *response.parts]):
        if isinstance(part, ai.ToolCallPart):
            parts.append(Call(part.tool_call_id, part.tool_name, _arguments(part)))
        elif isinstance(part, ai.TextPart):
            # A sentence with citations arrives in several parts.
            parts.append(
                f"{parts.pop()}{part.content}" if isinstance(previous, ai.TextPart) else part.content
            )
    return parts


def _arguments(call: ai.ToolCallPart) -> str:
    return call.args if isinstance(call.args, str) else call.args_as_json_str()


def _links(response: ai.ModelResponse) -> Iterator[Link]:
    """The pages that the answer cites, then the others that the search found."""
    found: list[Any] = []
    for part in response.parts:
        if isinstance(part, ai.TextPart):
            found[:0] = [vars(source) for citation in part.citations or () for source in citation.sources]
        elif isinstance(part, ai.NativeToolReturnPart):
            content = part.content.get("sources") if isinstance(part.content, dict) else part.content
            found += content if isinstance(content, list) else []
    for page in found:
        if isinstance(page, dict) and re.match(r"https?://", url := str(page.get("url") or page.get("uri"))):
            yield Link(url=url, title=str(page.get("title") or "")[:200])
