"""pydantic-ai's model for each wire format. Each provider takes a second to import, so only one is."""

import logging
from typing import Any

import httpx2
from pydantic_ai.models import Model
from pydantic_ai.settings import ModelSettings
lazy from pydantic_ai.models.anthropic import AnthropicModel, AnthropicModelSettings
lazy from pydantic_ai.models.google import GoogleModel
lazy from pydantic_ai.models.openai import OpenAIChatModel, OpenAIResponsesModel, OpenAIResponsesModelSettings
lazy from pydantic_ai.profiles.openai import OpenAIModelProfile
lazy from pydantic_ai.providers.anthropic import AnthropicProvider
lazy from pydantic_ai.providers.google import GoogleProvider
lazy from pydantic_ai.providers.openai import OpenAIProvider

from maquette.agent.providers import Endpoint

# Without a key of our own, each SDK would look in the environment for one.
NO_KEY = "none"
BUILTIN_TOKENS = 4096
ANTHROPIC_TOKENS = 32_000


def model_for(endpoint: Endpoint, client: httpx2.AsyncClient) -> tuple[Model, ModelSettings]:
    name = endpoint.model
    options: dict[str, Any] = {
        "api_key": endpoint.key or NO_KEY,
        "base_url": endpoint.base_url,
        "http_client": client,
    }
    if endpoint.provider == "anthropic":
        return AnthropicModel(name, provider=AnthropicProvider(**options)), AnthropicModelSettings(
            max_tokens=ANTHROPIC_TOKENS,
            anthropic_cache=True,
            anthropic_cache_instructions=True,
            anthropic_eager_input_streaming=True,
        )
    if endpoint.provider == "google":
        # It warns on every request that it will not call our tools for us.
        logging.getLogger("google_genai.models").setLevel(logging.ERROR)
        return GoogleModel(name, provider=GoogleProvider(**options)), {}

    if endpoint.provider == "openai":
        return OpenAIResponsesModel(name, provider=OpenAIProvider(**options)), OpenAIResponsesModelSettings(
            openai_include_web_search_sources=True
        )
    profile = OpenAIModelProfile(
        openai_chat_streaming_requires_finish_reason=True, openai_supports_strict_tool_definition=False
    )
    small = ModelSettings(max_tokens=BUILTIN_TOKENS, temperature=0.4)
    model = OpenAIChatModel(name, provider=OpenAIProvider(**options), profile=profile)
    return model, small if endpoint.provider == "builtin" else {}
