"""One app's approvals and secrets, and what one revision of its code may do with them."""

import functools
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from maquette import limits
from maquette.drafts.database import Database
from maquette.drafts.tree import Snapshot
from maquette.errors import Refused
from maquette.host.net.approvals import Approvals, looks_private
from maquette.host.net.declarations import Declaration, Wants, wants_of
from maquette.keys import Keys

Needs = Literal["host", "private", "secret", "model", "nothing"]
LOGGED_REQUESTS = 200


class Denied(Refused):
    def __init__(self, host: str, needs: Needs, reason: str) -> None:
        super().__init__(reason)
        self.host = host
        self.needs = needs


@dataclass(frozen=True)
class Logged:
    method: str
    address: str
    """Without its query."""
    result: str
    time: datetime = field(default_factory=datetime.now)


class Secret(Declaration):
    has_value: bool
    locked: bool
    unapproved: list[str]

    @property
    def problem(self) -> str:
        if not self.has_value:
            return "cannot be read while the keyring is locked" if self.locked else "has no value"
        return f"has not been approved for {', '.join(self.unapproved)}" if self.unapproved else ""


@dataclass
class Network:
    database: Database
    keys: Keys
    complete: Callable[[str], str]
    """Asks the designer's model."""
    changed: Callable[[], None]
    log: deque[Logged] = field(default_factory=lambda: deque(maxlen=LOGGED_REQUESTS))

    @functools.cached_property
    def approvals(self) -> Approvals:
        return Approvals(self.database)

    def record(self, method: str, address: str, result: str) -> None:
        self.log.append(Logged(method, address.partition("?")[0][:300], result))
        self.changed()

    def secrets(self, wants: Wants) -> list[Secret]:
        entrusted = self.approvals.secrets()
        return [
            Secret(
                **dict(each),
                has_value=name in entrusted and self.keys.get(name) is not None,
                locked=name in entrusted and self.keys.locked,
                unapproved=[host for host in each.hosts if host not in entrusted.get(name, ())],
            )
            for name, each in wants.secrets.items()
        ]

    def set_secret(self, declared: Declaration, value: str, *, may_forget: bool = True) -> bool:
        """Approves it for the hosts that the designer was shown. Says whether the keyring took it."""
        value = value.removeprefix("\ufeff").strip()
        if not (value.isascii() and value.isprintable() and 4 <= len(value) <= limits.SECRET_CHARACTERS):
            raise Refused(f"A secret is 4 to {limits.SECRET_CHARACTERS:,} plain characters, on one line.")
        kept = self.keys.put(declared.name, value)
        if kept or may_forget:
            self.approve(declared.name, declared.hosts)
        return kept

    def approve(self, name: str, hosts: Collection[str]) -> None:
        """The hosts are allowed too, apart from a private address, which needs a step of its own."""
        self.approvals.entrust(name, hosts)
        for host in set(hosts) - self.approvals.hosts().keys():
            if not looks_private(host):
                self.approvals.decide(host, "public")
        self.changed()

    def remove_secret(self, name: str) -> None:
        self.approvals.entrust(name, None)
        self.keys.remove(name)
        self.changed()


class Access:
    def __init__(self, network: Network, snapshot: Snapshot) -> None:
        self.network = network
        self.approvals = network.approvals
        self._snapshot = snapshot

    @functools.cached_property
    def wants(self) -> Wants:
        return wants_of(self._snapshot)

    def secrets_at(self, host: str) -> dict[str, str]:
        """The values that this host has been approved for, and so may send back."""
        names = [name for name, hosts in self.approvals.secrets().items() if host in hosts]
        return {name: value for name in names if (value := self.network.keys.get(name))}
