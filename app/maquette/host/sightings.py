"""The latest news of a running draft, kept for the next chat turn."""

import threading
from collections import deque

from maquette.host.outcome import Outcome

COMPLAINTS = 5


class Sightings:
    def __init__(self) -> None:
        self._outcome: Outcome | None = None
        self._complaints: deque[tuple[int, str]] = deque(maxlen=COMPLAINTS)
        self._news = threading.Condition()

    def saw(self, outcome: Outcome, *, cold: bool) -> None:
        known = self._outcome
        # A crash that took a click does not show in a cold mount, so that cannot clear it.
        stands = known and known.revision == outcome.revision and known.status != "ready" and cold
        if not known or (outcome.revision >= known.revision and not stands):
            same = known and known.revision == outcome.revision and outcome.findings is None
            self._outcome = (
                outcome.model_copy(update={"findings": known.findings}) if known and same else outcome
            )
        for text in outcome.console:
            self.heard(outcome.revision, text)
        with self._news:
            self._news.notify_all()

    def wait(self, revision: int, seconds: float) -> Outcome | None:
        with self._news:
            self._news.wait_for(lambda: self._outcome and self._outcome.revision >= revision, seconds)
        return self.of(revision)

    def heard(self, revision: int, complaint: str) -> None:
        if (revision, complaint) not in list(self._complaints):
            self._complaints.append((revision, complaint))

    def of(self, revision: int) -> Outcome | None:
        if (outcome := self._outcome) is None or outcome.revision != revision:
            return None
        console = [text for heard_at, text in list(self._complaints) if heard_at == revision]
        return outcome.model_copy(update={"console": console})
