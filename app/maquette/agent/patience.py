"""Decides when repair has stopped being worth its cost."""

from collections import Counter
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field

# A change may cross this many files while one error stands.
MOST_STEPS = 12


@dataclass
class Patience:
    """A round is a repair attempt only when it returns to a file, or gives up, while something is wrong.

    A round that goes on to other files is the middle of a larger change.
    """

    allowed: int
    failed: int = 0
    repeated: bool = False
    troubled: bool = False
    _touched: set[str] = field(default_factory=set)
    _sightings: Counter[Hashable] = field(default_factory=Counter)
    _steps: Counter[Hashable] = field(default_factory=Counter)

    @property
    def exhausted(self) -> bool:
        return self.troubled and (self.repeated or self.failed >= self.allowed)

    def recovered(self) -> None:
        self.troubled, self._touched = False, set()

    def suffered(self, error: Hashable, paths: Collection[str], *, rewrote: bool, unfinished: bool) -> None:
        """`unfinished` is an error that only says that something is still to be written."""
        self._steps[error] += 1
        moved_on = not self._touched.issuperset(paths) or (unfinished and bool(paths) and not rewrote)
        attempt = self.troubled and not (moved_on and self._steps[error] <= MOST_STEPS)
        self.failed += attempt
        self._sightings[error] += attempt or not self.troubled or self._steps[error] == 1
        # One small edit may be half of a fix. A whole file that fails as before is no fix at all.
        self.repeated = self._sightings[error] >= (2 if rewrote and attempt else 3)
        self.troubled = True
        self._touched.update(paths)
