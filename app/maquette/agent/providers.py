"""From the user's choice of model to an address, a key and a wire format."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from maquette.agent.builtin.process import BuiltinModel
from maquette.errors import MaquetteError, Refused
from maquette.home import Home
from maquette.keys import SEEN, Keys
from maquette.settings import ModelChoice, Provider


class NeedsModel(Refused):
    """The user must choose a model, or mend the choice."""

    code = "needs-model"


@dataclass(frozen=True)
class Service:
    label: str
    base_url: str
    variables: tuple[str, ...]
    model: str


SERVICES: dict[Provider, Service] = {
    "anthropic": Service(
        "Anthropic", "https://api.anthropic.com", ("ANTHROPIC_API_KEY",), "claude-sonnet-5-6"
    ),
    "openai": Service("OpenAI", "https://api.openai.com/v1", ("OPENAI_API_KEY",), "gpt-6.2-sol"),
    "google": Service(
        "Google",
        "https://generativelanguage.googleapis.com",
        ("GOOGLE_API_KEY", "GEMINI_API_KEY"),
        "gemini-3.8-flash",
    ),
}
OUTSIDE: tuple[Provider, ...] = ("contract", "mcp")
"""Those that speak the action contract."""


@dataclass(frozen=True)
class Endpoint:
    provider: Provider
    model: str
    base_url: str
    key: str | None = field(default=None, repr=False)


def choice_from(model: str | None, base_url: str | None) -> ModelChoice:
    """Read the command line's `--model` and `--base-url`."""
    prefix, _, name = (model or "").partition(":")
    for provider, service in SERVICES.items():
        if prefix == provider:
            return ModelChoice(provider=provider, model=name or service.model, base_url=base_url)
    for provider in OUTSIDE:
        if prefix == provider:
            return ModelChoice(provider=provider, model=name if base_url else "", base_url=base_url or name)
    if base_url:
        return ModelChoice(provider="compatible", model=model or "", base_url=base_url)
    if model and model.lower().endswith(".gguf"):
        return ModelChoice(provider="builtin", model=str(Path(model).resolve()))
    raise NeedsModel(
        f"“{model}” names no provider."
        " Use anthropic:NAME, openai:NAME, google:NAME, contract:URL, mcp:URL, mcp:COMMAND"
        " or a .gguf file, or add --base-url."
    )


def is_command(provider: Provider, address: str) -> bool:
    return provider == "mcp" and bool(address) and not address.startswith(("http://", "https://"))


def address(choice: ModelChoice) -> str:
    service = SERVICES.get(choice.provider)
    url = (choice.base_url or (service.base_url if service else "")).strip()
    if is_command(choice.provider, url):
        return url
    url = url if choice.provider in OUTSIDE else url.rstrip("/")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise NeedsModel("The server's address must look like http://localhost:11434/v1.")
    if parts.username or parts.password:
        raise NeedsModel("Leave the password out of the server's address, and give it as the key.")
    return url


def label(choice: ModelChoice) -> str:
    if choice.provider == "builtin":
        return Path(choice.model).stem
    return choice.model or urlsplit(choice.base_url or "").netloc or "MCP server"


class Models:
    def __init__(self, home: Home) -> None:
        self.keys = Keys(home)
        self.builtin = BuiltinModel()

    def close(self) -> None:
        self.builtin.stop()

    def key(self, choice: ModelChoice) -> str | None:
        """A key in the environment goes only to the provider that was chosen, at its own address."""
        url, service = address(choice), SERVICES.get(choice.provider)
        variables = service.variables if service and url == service.base_url else ()
        return self.keys.get(url) or next(filter(None, map(os.environ.get, variables)), None)

    def endpoint(self, choice: ModelChoice, key: str = "") -> Endpoint:
        """Blocks while the built-in model loads. `key` is tried in place of the stored one."""
        if choice.provider == "builtin":
            return Endpoint("builtin", label(choice), *self.builtin.serve(Path(choice.model)))
        url, key, service = (
            address(choice),
            (key or self.key(choice) or "").strip(),
            SERVICES.get(choice.provider),
        )
        if key:
            SEEN.add(key)
        elif service and self.keys.locked:
            raise MaquetteError(
                f"The keyring is locked, so the key for {service.label} cannot be read. Unlock it."
            )
        elif service and url == service.base_url:
            raise NeedsModel(f"There is no key for {service.label}. Add one, or set {service.variables[0]}.")
        # An HTTP library would refuse such a header with an error that quotes it.
        if not (key.isascii() and key.isprintable()):
            raise NeedsModel("The key has a character that no key has. Copy it again.")
        return Endpoint(choice.provider, choice.model, url, key or None)
