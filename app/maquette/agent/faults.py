"""Says in plain words why a request to a model failed."""

import re
from urllib.parse import urlsplit

from maquette.agent.providers import Endpoint, NeedsModel
from maquette.agent.speech import ContextFull
from maquette.errors import MaquetteError

_TOO_LONG = re.compile(
    r"context.(size|length|window)|prompt is too long|token count.{0,30}exceeds|too many tokens",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(r"api.key.(not valid|invalid|expired)", re.IGNORECASE)


def detail(endpoint: Endpoint, body: object) -> str:
    """A server's own words, without the key, which some servers repeat."""
    while body and isinstance(body, dict | list):
        body = (
            body[0]
            if isinstance(body, list)
            else body.get("error") or body.get("message") or body.get("detail")
        )
    words = body if isinstance(body, str) else ""
    return (words.replace(endpoint.key, "[key]") if endpoint.key else words)[:300]


def host(endpoint: Endpoint) -> str:
    return urlsplit(endpoint.base_url).netloc or "The server"


def unreachable(endpoint: Endpoint) -> MaquetteError:
    if endpoint.provider == "builtin":
        return MaquetteError(
            "The built-in model stopped, perhaps for lack of memory. Trying again starts it anew."
        )
    return MaquetteError(
        f"The connection to {host(endpoint)} failed. Check the network, and that it is running."
    )


def refused(endpoint: Endpoint, status: int | None, words: str) -> MaquetteError:
    server = host(endpoint)
    if status in (401, 403) or _BAD_KEY.search(words):
        return NeedsModel(f"{server} did not accept the key.")
    if status == 429:
        return MaquetteError(f"{server} is limiting requests, or the account is out of credit. {words}")
    if status == 413 or _TOO_LONG.search(words):
        return ContextFull()
    if status == 404:
        return NeedsModel(f"{server} does not know the model “{endpoint.model}”, or the address is wrong.")
    if status in (503, 529) or "overloaded" in words.lower():
        return MaquetteError(f"{server} is overloaded at the moment. Try again in a little while.")
    if status and status >= 300:
        return MaquetteError(f"{server} answered with an error ({status}). {words}")
    return MaquetteError(f"The model's answer could not be used. {words}")
