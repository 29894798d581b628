"""Asks a server about itself: its models, and what one of them can take."""

import asyncio
import functools
import ipaddress
import re
import ssl
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httpx2

from maquette.agent import faults
from maquette.agent.providers import Endpoint
from maquette.errors import MaquetteError

LOCAL_SERVERS = {"Ollama": "http://127.0.0.1:11434/v1", "LM Studio": "http://127.0.0.1:1234/v1"}
TIMEOUT = httpx2.Timeout(600, connect=10)
ASKING_SECONDS = 3
OLLAMA_TOKENS = 4_096
ROOMY_TOKENS = 32_768
ROOMY = "-maquette"
_UNANSWERED = (httpx2.HTTPError, ValueError, LookupError, TypeError, AttributeError)


@dataclass(frozen=True)
class Abilities:
    tools: bool = True
    pictures: bool = True
    window: int | None = None
    """Its context in tokens, for a server that would cut a longer prompt without saying so."""


@functools.cache
def _trust() -> ssl.SSLContext:
    """Reading the certificates takes 30 ms."""
    return httpx2.create_ssl_context()


def client_for(endpoint: Endpoint, *, keyed: bool = False) -> httpx2.AsyncClient:
    hostname, local = urlsplit(endpoint.base_url).hostname or "", False
    with suppress(ValueError):
        local = hostname == "localhost" or ipaddress.ip_address(hostname).is_loopback
    # A proxy in the environment must not be handed what is meant for this machine.
    return httpx2.AsyncClient(
        verify=_trust(), timeout=TIMEOUT, trust_env=not local, headers=_credentials(endpoint) if keyed else {}
    )


async def model_names(endpoint: Endpoint) -> list[str]:
    path = {"anthropic": "/v1/models?limit=1000", "google": "/v1beta/models?pageSize=1000"}
    async with client_for(endpoint, keyed=True) as client:
        try:
            response = await client.get(
                endpoint.base_url + path.get(endpoint.provider, "/models"), timeout=10
            )
        except httpx2.HTTPError:
            raise faults.unreachable(endpoint) from None
    if response.is_error and response.status_code != 404:
        raise faults.refused(endpoint, response.status_code, faults.detail(endpoint, response.text))
    with suppress(*_UNANSWERED):
        listed = response.json()
        if endpoint.provider != "google":
            return [str(model["id"]) for model in listed["data"] or [] if "embed" not in model["id"]]
        chatty = [m for m in listed["models"] if "generateContent" in m["supportedGenerationMethods"]]
        return [str(model["name"]).removeprefix("models/") for model in chatty]
    raise MaquetteError(f"{faults.host(endpoint)} did not list its models. Check the address.")


async def running_here() -> dict[str, tuple[str, list[str]]]:
    """The address and models of each known server that is running on this computer."""
    asked = (model_names(Endpoint("compatible", "", url)) for url in LOCAL_SERVERS.values())
    answers = await asyncio.gather(*asked, return_exceptions=True)
    return {
        name: (url, models)
        for (name, url), models in zip(LOCAL_SERVERS.items(), answers, strict=True)
        if isinstance(models, list) and models
    }


async def abilities(endpoint: Endpoint) -> Abilities:
    async with client_for(endpoint, keyed=True) as client:
        paths = ("/props", "/api/version", "/api/v0/models")
        llama, ollama, studio = await asyncio.gather(*(_ask(client, endpoint, path) for path in paths))
        with suppress(*_UNANSWERED):
            # llama.cpp drops tools silently when the model's template has none.
            sees = llama.get("modalities", {}).get("vision", True)
            return Abilities(bool(llama["chat_template_caps"]["supports_tool_calls"]), bool(sees))
        with suppress(*_UNANSWERED):
            if "version" in ollama:
                return await _in_ollama(client, endpoint)
        with suppress(*_UNANSWERED):
            [model] = [model for model in studio["data"] if model["id"] == endpoint.model]
            # One that is not loaded yet gets the server's default.
            window = model.get("loaded_context_length") or min(model["max_context_length"], OLLAMA_TOKENS)
            return Abilities("tool_use" in model.get("capabilities", ()), model["type"] == "vlm", int(window))
    return Abilities()


async def with_room(endpoint: Endpoint) -> str:
    """Ollama's context can be set only by a model, so this names a twin that shares the model's files."""
    async with client_for(endpoint, keyed=True) as client:
        if "version" not in await _ask(client, endpoint, "/api/version") or ROOMY in endpoint.model:
            return endpoint.model
        twin = {
            "model": endpoint.model + ROOMY,
            "from": endpoint.model,
            "parameters": {"num_ctx": ROOMY_TOKENS},
        }
        made = await _ask(client, endpoint, "/api/create", {**twin, "stream": False})
    return endpoint.model + ROOMY if made.get("status") == "success" else endpoint.model


async def _in_ollama(client: httpx2.AsyncClient, endpoint: Endpoint) -> Abilities:
    named = {"model": endpoint.model}
    if not (shown := await _ask(client, endpoint, "/api/show", named)):
        return Abilities()  # it has no such model, and will say so
    if stated := re.search(r"num_ctx\s+(\d+)", shown.get("parameters", "")):
        window = int(stated[1])
    else:
        await _ask(client, endpoint, "/api/generate", named)  # with no prompt, this only loads it
        loaded = (await _ask(client, endpoint, "/api/ps")).get("models", [])
        sizes = {model["name"].removesuffix(":latest"): model.get("context_length") for model in loaded}
        window = sizes.get(endpoint.model.removesuffix(":latest")) or OLLAMA_TOKENS
    trained = [size for key, size in shown.get("model_info", {}).items() if key.endswith(".context_length")]
    can = shown.get("capabilities", ["tools"])
    return Abilities("tools" in can, "vision" in can, min([window, *trained]))


async def _ask(
    client: httpx2.AsyncClient, endpoint: Endpoint, path: str, body: object = None
) -> dict[str, Any]:
    """Empty where the server has no such page."""
    url = endpoint.base_url.removesuffix("/v1") + path
    with suppress(*_UNANSWERED):
        response = await (client.post(url, json=body) if body else client.get(url, timeout=ASKING_SECONDS))
        return dict(response.raise_for_status().json())
    return {}


def _credentials(endpoint: Endpoint) -> dict[str, str]:
    if not endpoint.key:
        return {}
    if endpoint.provider == "anthropic":
        return {"x-api-key": endpoint.key, "anthropic-version": "2023-06-01"}
    if endpoint.provider == "google":
        return {"x-goog-api-key": endpoint.key}
    return {"Authorization": f"Bearer {endpoint.key}"}
