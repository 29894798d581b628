"""The user's choices. Keys are not among them: those live in the keyring."""

from typing import Literal

from pydantic import ValidationError

from maquette.errors import MaquetteError
from maquette.home import Home, write_atomically
from maquette.schema import Message

Provider = Literal["builtin", "anthropic", "openai", "google", "compatible", "contract", "mcp"]
Appearance = Literal["system", "light", "dark"]


class ModelChoice(Message):
    provider: Provider
    model: str
    """A model's name; for the built-in provider, the path of a GGUF file; for MCP, a tool's name."""
    base_url: str | None = None
    """For MCP it may be a command."""


class Settings(Message):
    model: ModelChoice | None = None
    appearance: Appearance = "system"
    last_app: str | None = None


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

    def update(self, **changes: object) -> Settings:
        with self._home.lock():
            settings = self.read().model_copy(update=changes)
            write_atomically(self._path, settings.model_dump_json(indent=2).encode())
        return settings
