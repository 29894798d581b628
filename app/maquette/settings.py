"""The user's choices. Keys are not among them: those live in the keyring."""

from contextlib import suppress
from typing import Literal

from pydantic import ValidationError

from maquette.drafts.capabilities import EVERYTHING, Capabilities
from maquette.errors import MaquetteError
from maquette.home import Home, write_atomically
from maquette.schema import Message

Provider = Literal["builtin", "anthropic", "openai", "google", "compatible", "contract", "mcp"]
Appearance = Literal["system", "light", "dark"]
ANY_AGENT = ""


class ModelChoice(Message):
    provider: Provider
    model: str
    """A model's name; for the built-in provider, the path of a GGUF file; for MCP, a tool's name."""
    base_url: str | None = None
    """For MCP it may be a command."""


class Rights(Message):
    """What an agent may do."""

    content: bool = True
    layout: bool = True
    publish: bool = False
    """Without asking the operator."""

    @property
    def capabilities(self) -> Capabilities:
        return frozenset(name for name in EVERYTHING if getattr(self, name))


class Settings(Message):
    model: ModelChoice | None = None
    appearance: Appearance = "system"
    software: bool = False
    """Whether pages are drawn without the graphics card."""
    agents: dict[str, Rights] = {}
    """By the name that each gives."""

    def rights_of(self, agent: str) -> Rights:
        return self.agents.get(agent) or self.agents.get(ANY_AGENT) or Rights()


class SettingsFile:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.path / "settings.json"

    def read(self) -> Settings:
        if not self._path.exists():
            return Settings()
        try:
            return Settings.model_validate_json(self._path.read_text("utf-8-sig"))
        except (ValidationError, UnicodeDecodeError) as error:
            raise MaquetteError(
                f"{self._path} is damaged. Mend or delete it; your apps are not affected."
            ) from error

    def for_starting(self) -> Settings:
        """A damaged file must not keep a window shut. Rights are never read this way."""
        with suppress(MaquetteError):
            return self.read()
        return Settings()

    def update(self, **changes: object) -> Settings:
        with self._home.lock():
            return self._write(self.read().model_copy(update=changes))

    def grant(self, agent: str, right: str, given: bool) -> Settings:
        with self._home.lock():
            settings = self.read()
            rights = settings.rights_of(agent).model_copy(update={right: given})
            return self._write(settings.model_copy(update={"agents": settings.agents | {agent: rights}}))

    def _write(self, settings: Settings) -> Settings:
        write_atomically(self._path, settings.model_dump_json(indent=2).encode())
        return settings
