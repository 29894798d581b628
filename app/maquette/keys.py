"""Keys and secrets: in the OS keyring where there is one, otherwise in memory only."""

from contextlib import suppress

lazy import keyring

from maquette.home import Home

SEEN: set[str] = set()
"""Every value that this process has handled, to be kept out of the logs."""


class Keys:
    """Each is bound to this data folder, and to a scope: the providers, or one app."""

    def __init__(self, home: Home, scope: str = "providers") -> None:
        self.locked = False
        """Whether that is why the last reading or writing failed."""
        self._home = home
        self._scope = scope
        self._memory: dict[str, str] = {}

    def get(self, name: str) -> str | None:
        if name in self._memory:
            return self._memory[name]
        try:
            value, self.locked = keyring.get_password(self._service, name), False
        except Exception as error:  # each system's backend has its own errors
            value, self.locked = None, isinstance(error, keyring.errors.KeyringLocked)
        if value:
            SEEN.add(value)
        return value

    def put(self, name: str, value: str) -> bool:
        """Whether it will outlive this process."""
        SEEN.add(value)
        try:
            keyring.set_password(self._service, name, value)
        except Exception as error:
            self.locked = isinstance(error, keyring.errors.KeyringLocked)
            self._memory[name] = value
            return False
        self._memory.pop(name, None)
        return True

    def remove(self, name: str) -> None:
        self._memory.pop(name, None)
        with suppress(Exception):
            keyring.delete_password(self._service, name)

    @property
    def obstacle(self) -> str:
        """Why a value was not stored."""
        return (
            "The keyring is locked" if self.locked else "This computer has no keyring that Maquette can use"
        )

    def has_keyring(self) -> bool:
        return bool(keyring.get_keyring().priority >= 1)

    @property
    def _service(self) -> str:
        return f"maquette/{self._home.id}/{self._scope}"
