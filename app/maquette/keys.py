"""Keys and secrets: in the OS keyring where there is one, otherwise in memory only."""

from contextlib import suppress

from maquette.home import Home


class Keys:
    """Each is bound to this data folder, and to a scope: the providers, or one app."""

    def __init__(self, home: Home, scope: str = "providers") -> None:
        self._home = home
        self._scope = scope
        self._memory: dict[str, str] = {}

    def get(self, name: str) -> str | None:
        import keyring

        if name in self._memory:
            return self._memory[name]
        try:
            return keyring.get_password(self._service, name)
        except Exception:  # each system's backend has its own errors
            return None

    def put(self, name: str, value: str) -> bool:
        """Whether it will outlive this process."""
        import keyring

        try:
            keyring.set_password(self._service, name, value)
        except Exception:
            self._memory[name] = value
            return False
        self._memory.pop(name, None)
        return True

    def remove(self, name: str) -> None:
        import keyring

        self._memory.pop(name, None)
        with suppress(Exception):
            keyring.delete_password(self._service, name)

    def has_keyring(self) -> bool:
        import keyring

        return bool(keyring.get_keyring().priority >= 1)

    @property
    def _service(self) -> str:
        return f"maquette/{self._home.id}/{self._scope}"
