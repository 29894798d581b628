"""A model that says what it is told to. It is a real server, on loopback, in OpenAI's chat format."""

import json
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]
HOLD_SECONDS = 60


@dataclass
class Answer:
    text: str = ""
    calls: list[tuple[str, Json]] = field(default_factory=list)
    status: int = 200
    breaks_off: bool = False
    hold: threading.Event | None = None
    """The stream waits for this before its last pieces."""
    at_limit: bool = False
    pause: Callable[[float], object] | None = None
    """Called before each piece of the stream, with the share of it that has been sent."""
    tokens: tuple[int, int] = (1, 1)
    found: str | None = None
    """The address of a page that a web search found."""


Format = Callable[[Answer, int], Iterator[Json | str]]


def call(name: str, **arguments: Any) -> Answer:
    return Answer(calls=[(name, arguments)])


def write(content: str, path: str = "App.tsx", text: str = "", **more: Any) -> Answer:
    return Answer(text, [("write_file", {"path": path, "content": content})], **more)


def edit(old: str, new: str, path: str = "App.tsx", description: str = "") -> Answer:
    return call("edit_file", path=path, old_str=old, new_str=new, description=description)


def pieces(text: str) -> list[str]:
    return [text[start : start + 24] for start in range(0, len(text), 24)]


def chat_completions(answer: Answer, number: int) -> Iterator[Json | str]:
    def chunk(delta: Json, finish: str | None = None) -> Json:
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]}

    yield chunk({"role": "assistant"})
    yield from (chunk({"content": piece}) for piece in pieces(answer.text))
    for index, (name, arguments) in enumerate(answer.calls):
        opening = {"id": f"call_{number}_{index}", "type": "function", "function": {"name": name}}
        yield chunk({"tool_calls": [{"index": index, **opening}]})
        for piece in pieces(json.dumps(arguments)):
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    read, written = answer.tokens
    usage = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
    reason = "length" if answer.at_limit else "tool_calls" if answer.calls else "stop"
    yield chunk({}, reason) | {"usage": usage}
    yield "[DONE]"


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, format: str, *_: object) -> None:
        pass

    def begin(self, status: int, kind: str = "application/json", **headers: object) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()


class Loopback(ThreadingHTTPServer):
    def __init__(self, handler: type[Quiet]) -> None:
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, request: object, client_address: object) -> None:
        """A client that hangs up is part of the tests."""

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class ScriptedModel(Loopback):
    formats: dict[str, Format] = {"/chat/completions": chat_completions}
    """By a part of the path that is posted to."""

    def __init__(self) -> None:
        super().__init__(_Handler)
        self.answers: list[Answer] = []
        self.requests: list[Json] = []
        self.headers: list[str] = []
        self.calls_tools = True
        self.pages: dict[str, object] = {}
        """Fixed answers by path. With any, it is no longer llama.cpp."""
        self.posted: Json = {}

    def will(self, *answers: Answer | str) -> None:
        self.answers += [Answer(answer) if isinstance(answer, str) else answer for answer in answers]

    def last_told(self) -> str:
        content = self.requests[-1]["messages"][-1]["content"]
        return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)


class _Handler(Quiet):
    server: ScriptedModel

    def do_GET(self) -> None:
        self.begin(200)
        capabilities = {} if self.server.pages else {"supports_tool_calls": self.server.calls_tools}
        listed = [{"name": "models/scripted", "supportedGenerationMethods": ["generateContent"]}]
        usual = {"data": [{"id": "scripted"}], "models": listed, "chat_template_caps": capabilities}
        self.wfile.write(json.dumps(self.server.pages.get(self.path, usual)).encode())

    def do_POST(self) -> None:
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path in server.pages:
            server.posted[self.path] = body
            self.do_GET()
            return
        server.requests.append(body)
        server.headers.append(str(self.headers))
        answer = server.answers.pop(0) if server.answers else Answer("Nothing is scripted.", status=400)
        stream = next((stream for ending, stream in server.formats.items() if ending in self.path), None)
        if answer.status != 200 or not stream:
            self.begin(answer.status, x_should_retry="false")
            error = json.dumps({"error": {"message": answer.text, "code": answer.status}})
            self.wfile.write((answer.text if answer.status == 200 else error).encode())
            return
        events = list(stream(answer, len(server.requests)))
        self.begin(200, "text/event-stream")
        for index, event in enumerate(events):
            if index == max(1, len(events) - 3):
                if answer.breaks_off:
                    return
                if answer.hold:
                    answer.hold.wait(HOLD_SECONDS)
            if answer.pause:
                answer.pause(index / len(events))
            name = f"event: {event['type']}\n" if isinstance(event, dict) and "type" in event else ""
            data = event if isinstance(event, str) else json.dumps(event)
            self.wfile.write(f"{name}data: {data}\n\n".encode())
