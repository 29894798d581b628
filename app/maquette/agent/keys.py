"""Providers' keys: in the OS keyring where there is one, otherwise in memory only."""

from maquette.home import Home


class Keys:
    """Each key is bound to this data folder and to the address that it was given for."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._memory: dict[str, str] = {}

    def get(self, base_url: str) -> str | None:
        import keyring

        if base_url in self._memory:
            return self._memory[base_url]
        try:
            return keyring.get_password(self._service, base_url)
        except Exception:  # each system's backend has its own errors
            return None

    def put(self, base_url: str, key: str) -> bool:
        """Whether the key will outlive this process."""
        import keyring

        self._memory[base_url] = key
        try:
            keyring.set_password(self._service, base_url, key)
        except Exception:
            return False
        return True

    def has_keyring(self) -> bool:
        import keyring

        return bool(keyring.get_keyring().priority >= 1)

    @property
    def _service(self) -> str:
        return f"maquette/{self._home.id}/providers"
