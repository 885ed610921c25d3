"""A model on loopback that makes scripted tool calls, in the protocol of each agent client."""

import json
import os
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_REPLY = os.environ.get("SCRIPTED_REPLY", "done")


class ScriptedModel(ThreadingHTTPServer):
    """Each entry of the script is a shell command, a pair of a tool's name and its arguments, or None to end a turn."""

    def __init__(self, script):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = list(script)
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        protocol = next((each for route, each in _PROTOCOLS.items() if self.path.split("?")[0].endswith(route)), None)
        if protocol is None:
            self.send_error(404)
            return
        call = None
        # A request without tools asks for a title or a summary, but Codex's code mode lists its tools elsewhere.
        if json.loads(body).get("tools") or protocol is _responses:
            self.server.requests.append(body)
            call = self.server.script.pop(0) if self.server.script else None
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in protocol(call, uuid.uuid4().hex):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        if protocol is _chat_completions:
            self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *_):
        pass


def _messages(call, serial):
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": _REPLY}
    if call:
        name, arguments = ("Bash", {"command": call}) if isinstance(call, str) else call
        block = {"type": "tool_use", "id": f"toolu_{serial}", "name": name, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(arguments)}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": f"msg_{serial}", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    return [
        {"type": "message_start", "message": {**message, "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    ]


def _responses(call, serial):
    text = json.dumps(call) if isinstance(call, dict) else _REPLY  # as an approval reviewer answers
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
    if call and not isinstance(call, dict):
        name, arguments = ("exec_command", {"cmd": call}) if isinstance(call, str) else call
        item = {"type": "function_call", "call_id": f"call_{serial}", "name": name, "arguments": json.dumps(arguments)}
        if isinstance(arguments, str):
            item = {"type": "custom_tool_call", "call_id": f"call_{serial}", "name": name, "input": arguments}
    usage = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
    return [
        {"type": "response.created", "response": {"id": serial}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": serial, "usage": usage, "output": [item]}},
    ]


def _generate_content(call, _):
    part = {"text": _REPLY}
    if call:
        name, arguments = ("run_shell_command", {"command": call}) if isinstance(call, str) else call
        part = {"functionCall": {"name": name, "args": arguments}}
    usage = {"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2}
    candidate = {"finishReason": "STOP", "content": {"role": "model", "parts": [part]}}
    return [{"candidates": [candidate], "usageMetadata": usage}]


def _chat_completions(call, serial):
    delta = {"role": "assistant", "content": _REPLY}
    if call:
        name, arguments = ("bash", {"command": call, "description": "run"}) if isinstance(call, str) else call
        function = {"name": name, "arguments": json.dumps(arguments)}
        tool_call = {"index": 0, "id": f"call_{serial}", "type": "function", "function": function}
        delta = {"role": "assistant", "tool_calls": [tool_call]}
    choice = {"index": 0, "delta": delta, "finish_reason": "tool_calls" if call else "stop"}
    return [{"id": serial, "object": "chat.completion.chunk", "created": 0, "model": "scripted", "choices": [choice]}]


_PROTOCOLS = {
    "/v1/messages": _messages,
    "/v1/responses": _responses,
    ":streamGenerateContent": _generate_content,
    "/v1/chat/completions": _chat_completions,
}
