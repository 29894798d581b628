"""Takes secrets back out of a reply, also where one is split between two pieces of a stream."""

import base64
import html
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import quote, quote_plus

from maquette.host.net.declarations import placeholder


class Scrubber:
    def __init__(self, secrets: Mapping[str, str]) -> None:
        self._forms = {
            form: placeholder(name).encode() for name, value in secrets.items() for form in _forms(value)
        }
        longest_first = sorted(self._forms, key=len, reverse=True)
        self._pattern = re.compile(b"|".join(map(re.escape, longest_first)) or b"(?!)")
        self._longest = len(longest_first[0]) if longest_first else 0

    def text(self, text: str) -> str:
        return self._clean(text.encode()).decode()

    def stream(self, pieces: Iterable[bytes]) -> Iterator[bytes]:
        """Only an ending that could begin a secret is held back, so a slow stream is not delayed."""
        held = b""
        for piece in pieces:
            data = held + piece
            starts = range(max(len(data) - self._longest + 1, 0), len(data))
            cut = next(
                (n for n in starts if any(f.startswith(data[n:]) and f != data[n:] for f in self._forms)),
                len(data),
            )
            cut = next(
                (
                    found.start()
                    for found in self._pattern.finditer(data)
                    if found.start() < cut < found.end()
                ),
                cut,
            )
            held = data[cut:]
            yield self._clean(data[:cut])
        yield self._clean(held)

    def _clean(self, data: bytes) -> bytes:
        return self._pattern.sub(lambda found: self._forms[found[0]], data)


def _forms(value: str) -> set[bytes]:
    """As servers commonly write back what they were sent."""
    in_json, in_url = json.dumps(value)[1:-1], quote(value, safe="")
    lowered = re.sub("%..", lambda escape: escape[0].lower(), in_url)
    encoded = base64.b64encode(value.encode()).decode().rstrip("=")
    forms = [
        value,
        in_json,
        in_json.replace("/", "\\/"),
        in_url,
        lowered,
        quote(value),
        quote_plus(value),
        html.escape(value),
        encoded,
    ]
    return {form.encode() for form in forms}
