"""Teaches the scripted model each provider's own wire format."""

import json

from maquette_ui.testing.model import ScriptedModel, pieces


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


class ModelServer(ScriptedModel):
    formats = ScriptedModel.formats | {
        "/messages": anthropic,
        "/responses": openai_responses,
        ":streamGenerateContent": google,
    }
