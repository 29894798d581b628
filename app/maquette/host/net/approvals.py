"""What the designer has allowed one app. It is read on every use, so revoking works at once, everywhere."""

import ipaddress
import json
import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import Literal
from urllib.parse import urlsplit

from maquette.drafts.database import Database
from maquette.errors import Refused

Verdict = Literal["public", "private", "denied"]
"""`private` also allows a host that leads to this computer or its network."""
MODEL_CALLS = 50
_HOST = re.compile(r"([a-z0-9_]([a-z0-9_.-]*[a-z0-9])?|\[[0-9a-f:.]+\])(:[1-9]\d{0,4})?")


def host_name(typed: str) -> str:
    """As approvals are kept: lower case, in punycode, with any port but the usual ones."""
    with suppress(ValueError):
        parts = urlsplit(typed.strip() if "://" in typed else f"https://{typed.strip()}")
        name = (parts.hostname or "").removesuffix(".")
        name = f"[{name}]" if ":" in name else name.encode("idna").decode()
        usual = parts.port in (None, 80, 443)
        if _HOST.fullmatch(host := name if usual else f"{name}:{parts.port}") and len(host) < 255:
            return host
    raise Refused(f"“{typed[:80]}” is not a host, such as api.example.com.")


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        # These carry an IPv4 address, and reach wherever that does.
        translated = (
            ipaddress.IPv4Address(ip.packed[-4:]) if ip in ipaddress.ip_network("64:ff9b::/96") else None
        )
        if inner := ip.ipv4_mapped or ip.sixtofour or translated:
            return is_public(str(inner))
        return ip in ipaddress.ip_network("2000::/3") and ip.is_global
    return ip.is_global and not ip.is_multicast


def looks_private(host: str) -> bool:
    """Without looking the name up, which would itself tell someone."""
    name = urlsplit(f"//{host}").hostname or ""
    with suppress(ValueError):
        return not is_public(name)
    return name == "localhost" or name.endswith((".localhost", ".local"))


class Approvals:
    def __init__(self, database: Database) -> None:
        self._database = database

    def everything(self) -> object:
        """Differs after any decision, also one that was made again."""
        return self._database.query("SELECT rowid, * FROM approvals")

    def hosts(self) -> dict[str, Verdict]:
        return dict(
            self._database.query("SELECT name, value FROM approvals WHERE kind = 'host' ORDER BY name")
        )

    def allowed(self) -> list[str]:
        return [host for host, verdict in self.hosts().items() if verdict != "denied"]

    def decide(self, host: str, verdict: Verdict | None) -> None:
        """None forgets the host, so that it is asked about again."""
        self._put("host", host_name(host), verdict)

    def secrets(self) -> dict[str, list[str]]:
        """The hosts that each secret may go to."""
        rows = self._database.query("SELECT name, value FROM approvals WHERE kind = 'secret'")
        return {name: json.loads(hosts) for name, hosts in rows}

    def entrust(self, name: str, hosts: Collection[str] | None) -> None:
        self._put("secret", name, None if hosts is None else json.dumps(sorted(hosts)))

    def model_cap(self) -> int | None:
        """Calls a day; None until the designer has been asked."""
        return self._number("model", "cap")

    def cap_model(self, calls: int | None) -> None:
        self._put("model", "cap", None if calls is None else str(calls))

    def model_calls(self) -> int:
        return self._number("calls", date.today().isoformat()) or 0

    def spend_model_call(self) -> bool:
        with self._database.transaction():
            if (spent := self.model_calls()) >= (self.model_cap() or 0):
                return False
            self._database.query("DELETE FROM approvals WHERE kind = 'calls'")
            self._database.query(
                "INSERT INTO approvals VALUES ('calls', ?, ?)", date.today().isoformat(), str(spent + 1)
            )
        return True

    def _number(self, kind: str, name: str) -> int | None:
        rows = self._database.query("SELECT value FROM approvals WHERE kind = ? AND name = ?", kind, name)
        return int(rows[0][0]) if rows else None

    def _put(self, kind: str, name: str, value: str | None) -> None:
        with self._database.transaction():
            if value is None:
                self._database.query("DELETE FROM approvals WHERE kind = ? AND name = ?", kind, name)
            else:
                self._database.query("REPLACE INTO approvals VALUES (?, ?, ?)", kind, name, value)
