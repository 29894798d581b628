"""A loopback server that streams scripted answers in each provider's own wire format."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Answer:
    text: str = ""
    calls: list = field(default_factory=list)
    status: int = 200
    breaks_off: bool = False
    hold: threading.Event | None = None
    """The stream waits for this before its last pieces."""
    at_limit: bool = False
    tokens: tuple = (1, 1)
    found: str | None = None
    """The address of a page that a web search found."""


def call(name, **arguments):
    return Answer(calls=[(name, arguments)])


def write(content, path="App.tsx", text="", **more):
    return Answer(text, [("write_file", {"path": path, "content": content})], **more)


def edit(old, new, path="App.tsx", description=""):
    return Answer(
        calls=[("edit_file", {"path": path, "old_str": old, "new_str": new, "description": description})]
    )


def pieces(text):
    return [text[start : start + 24] for start in range(0, len(text), 24)]


def chat_completions(answer, number):
    def chunk(delta, finish=None):
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]}

    yield chunk({"role": "assistant"})
    yield from (chunk({"content": piece}) for piece in pieces(answer.text))
    for index, (name, arguments) in enumerate(answer.calls):
        call = {
            "index": index,
            "id": f"call_{number}_{index}",
            "type": "function",
            "function": {"name": name},
        }
        yield chunk({"tool_calls": [call]})
        for piece in pieces(json.dumps(arguments)):
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    usage = {
        "prompt_tokens": answer.tokens[0],
        "completion_tokens": answer.tokens[1],
        "total_tokens": sum(answer.tokens),
    }
    yield chunk({}, "length" if answer.at_limit else "tool_calls" if answer.calls else "stop") | {
        "usage": usage
    }
    yield "[DONE]"


def anthropic(answer, number):
    usage = {"input_tokens": answer.tokens[0], "output_tokens": answer.tokens[1]}
    message = {
        "id": "m",
        "type": "message",
        "role": "assistant",
        "model": "claude-sonnet-4-5",
        "content": [],
        "usage": usage,
    }
    yield {"type": "message_start", "message": message}
    blocks = [({"type": "text", "text": ""}, "text_delta", "text", answer.text)] if answer.text else []
    if answer.found:
        page = {"type": "web_search_result", "url": answer.found, "title": "A page", "encrypted_content": "x"}
        search = {"type": "server_tool_use", "id": "srv", "name": "web_search", "input": {}}
        results = {"type": "web_search_tool_result", "tool_use_id": "srv", "content": [page]}
        blocks[:0] = [(search, "input_json_delta", "partial_json", '{"query": "q"}'), (results, "", "", "")]
    for index, (name, arguments) in enumerate(answer.calls):
        block = {"type": "tool_use", "id": f"toolu_{number}_{index}", "name": name, "input": {}}
        blocks.append((block, "input_json_delta", "partial_json", json.dumps(arguments)))
    for index, (block, kind, key, content) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        for piece in pieces(content):
            yield {"type": "content_block_delta", "index": index, "delta": {"type": kind, key: piece}}
        yield {"type": "content_block_stop", "index": index}
    reason = "max_tokens" if answer.at_limit else "tool_use" if answer.calls else "end_turn"
    yield {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage}
    yield {"type": "message_stop"}


def openai_responses(answer, number):
    response = {"id": f"resp_{number}", "object": "response", "created_at": 1, "model": "m", "output": []}
    yield {"type": "response.created", "response": {**response, "status": "in_progress"}}
    for piece in pieces(answer.text):
        place = {"item_id": f"msg_{number}", "output_index": 0, "content_index": 0}
        yield {"type": "response.output_text.delta", **place, "delta": piece, "logprobs": []}
    for index, (name, arguments) in enumerate(answer.calls, 1):
        key = f"fc_{number}_{index}"
        item = {"type": "function_call", "id": key, "call_id": f"call_{key}", "name": name, "arguments": ""}
        yield {"type": "response.output_item.added", "output_index": index, "item": item}
        for piece in pieces(json.dumps(arguments)):
            yield {
                "type": "response.function_call_arguments.delta",
                "item_id": key,
                "output_index": index,
                "delta": piece,
            }
    if answer.found:
        action = {"type": "search", "query": "q", "sources": [{"type": "url", "url": answer.found}]}
        item = {"type": "web_search_call", "id": "ws", "status": "completed", "action": action}
        yield from (
            {"type": f"response.output_item.{stage}", "output_index": 9, "item": item}
            for stage in ("added", "done")
        )
    status = "incomplete" if answer.at_limit else "completed"
    usage = {
        "input_tokens": answer.tokens[0],
        "output_tokens": answer.tokens[1],
        "total_tokens": sum(answer.tokens),
        "input_tokens_details": {"cached_tokens": 0},
        "output_tokens_details": {"reasoning_tokens": 0},
    }
    why = {"incomplete_details": {"reason": "max_output_tokens"}} if answer.at_limit else {}
    yield {"type": f"response.{status}", "response": {**response, "status": status, "usage": usage, **why}}


def google(answer, _):
    def chunk(part, **more):
        return {"candidates": [{"content": {"role": "model", "parts": [part]}, **more}], "modelVersion": "m"}

    yield from (chunk({"text": piece}) for piece in pieces(answer.text))
    yield from (
        chunk({"functionCall": {"name": name, "args": arguments}}) for name, arguments in answer.calls
    )
    pages = {
        "webSearchQueries": ["q"],
        "groundingChunks": [{"web": {"uri": answer.found, "title": "A page"}}],
    }
    grounds = {"groundingMetadata": pages} if answer.found else {}
    usage = {"promptTokenCount": answer.tokens[0], "candidatesTokenCount": answer.tokens[1]}
    yield chunk({"text": ""}, finishReason="MAX_TOKENS" if answer.at_limit else "STOP", **grounds) | {
        "usageMetadata": usage
    }


FORMATS = {
    "/chat/completions": chat_completions,
    "/messages": anthropic,
    "/responses": openai_responses,
    ":streamGenerateContent": google,
}


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def begin(self, status, kind="application/json", **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()


class Loopback(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def handle_error(self, *_):
        """A client that hangs up is part of the tests."""

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class ModelServer(Loopback):
    def __init__(self):
        super().__init__(_Handler)
        self.answers = []
        self.requests = []
        self.headers = []
        self.calls_tools = True
        self.pages = {}
        """Fixed answers by path. With any, it is no longer llama.cpp."""
        self.posted = {}

    def will(self, *answers):
        self.answers += [Answer(answer) if isinstance(answer, str) else answer for answer in answers]

    def last_told(self):
        content = self.requests[-1]["messages"][-1]["content"]
        return content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)


class _Handler(Quiet):
    def do_GET(self):
        self.begin(200)
        capabilities = {} if self.server.pages else {"supports_tool_calls": self.server.calls_tools}
        listed = [{"name": "models/scripted", "supportedGenerationMethods": ["generateContent"]}]
        usual = {"data": [{"id": "scripted"}], "models": listed, "chat_template_caps": capabilities}
        self.wfile.write(json.dumps(self.server.pages.get(self.path, usual)).encode())

    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path in server.pages:
            server.posted[self.path] = body
            self.do_GET()
            return
        server.requests.append(body)
        server.headers.append(str(self.headers))
        answer = server.answers.pop(0) if server.answers else Answer("Nothing is scripted.", status=400)
        stream = next((stream for ending, stream in FORMATS.items() if ending in self.path), None)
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
                    answer.hold.wait(60)
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(
                f"{name}data: {event if isinstance(event, str) else json.dumps(event)}\n\n".encode()
            )
