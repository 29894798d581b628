"""The wire format of esbuild's service: length-prefixed packets of seven value types."""

import struct
from typing import Any, NamedTuple

_WORD = struct.Struct("<I")
_NULL, _BOOLEAN, _NUMBER, _STRING, _BYTES, _ARRAY, _OBJECT = range(7)


class Packet(NamedTuple):
    id: int
    is_request: bool
    value: Any


def encode(packet: Packet) -> bytes:
    """With its length prefix."""
    body = bytearray(_WORD.pack(packet.id << 1 | (not packet.is_request)))

    def chunk(data: bytes) -> None:
        body.extend(_WORD.pack(len(data)))
        body.extend(data)

    def write(value: Any) -> None:
        if value is None:
            body.append(_NULL)
        elif isinstance(value, bool):
            body.extend((_BOOLEAN, value))
        elif isinstance(value, int):
            body.append(_NUMBER)
            body.extend(_WORD.pack(value))
        elif isinstance(value, str | bytes):
            body.append(_STRING if isinstance(value, str) else _BYTES)
            chunk(value.encode() if isinstance(value, str) else value)
        else:
            body.append(_OBJECT if isinstance(value, dict) else _ARRAY)
            body.extend(_WORD.pack(len(value)))
            for item in value:
                if isinstance(value, dict):
                    chunk(item.encode())
                    write(value[item])
                else:
                    write(item)

    write(packet.value)
    return _WORD.pack(len(body)) + body


def decode(body: bytes) -> Packet:
    """From the bytes after the length prefix. Raises `ValueError` for anything malformed."""
    position = 0

    def take(count: int) -> bytes:
        nonlocal position
        start, position = position, position + count
        if position > len(body):
            raise ValueError("the packet ends early")
        return body[start:position]

    def word() -> int:
        return int.from_bytes(take(4), "little")

    def read() -> Any:
        kind = take(1)[0]
        if kind == _STRING:
            return take(word()).decode(errors="replace")
        if kind == _OBJECT:
            return {take(word()).decode(): read() for _ in range(word())}
        if kind == _ARRAY:
            return [read() for _ in range(word())]
        if kind == _BYTES:
            return take(word())
        if kind == _NUMBER:
            return word()
        if kind == _BOOLEAN:
            return take(1) != b"\0"
        if kind == _NULL:
            return None
        raise ValueError(f"unknown value type {kind}")

    header = word()
    try:
        packet = Packet(header >> 1, not header & 1, read())
    except RecursionError as error:
        raise ValueError("the packet is nested too deeply") from error
    if position != len(body):
        raise ValueError("the packet has bytes left over")
    return packet
