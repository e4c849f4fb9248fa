"""A scriptable MCP server for tests: `server.py SPEC.json [http|sse]`.

The spec is read again for every message, so a test can change the server while it runs. Its keys:

  era                 "legacy" (default), "modern" or "both"
  instructions, serverInfo, tools, prompts, resources, resourceTemplates
                      what the server declares
  skills, files       the entries of its skills, and the text of each file by its URI
  pages               results of tools/list by cursor, "first" for none; "endless" invents cursors for ever
  on                  steps by method, in place of the plain answer (see `Session.step`)
  quiet               do not announce a changed spec with notifications/tools/list_changed
  stubborn            ignore SIGTERM and the end of input
  deaf                stdio: read nothing after the next message
  token, redirect     HTTP: demand this bearer token; answer everything with a redirect to this URL
  stream              HTTP: answer with an event stream and not with one JSON body
  resume              HTTP: break off each stream, and answer when the client resumes it
  session             HTTP: the one session id that is valid

A call is answered with its own parameters as text. Every message received is appended to SPEC.received, HTTP headers
to SPEC.headers, and the process id and environment to SPEC.started. On HTTP the port is printed first.
"""

import json
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

SPEC = Path(sys.argv[1])
NS = "io.modelcontextprotocol/"
LISTS = {
    "tools/list": "tools",
    "prompts/list": "prompts",
    "resources/list": "resources",
    "resources/templates/list": "resourceTemplates",
}
Json = dict[str, Any]
Write = Callable[[str], None]


def spec() -> Json:
    return json.loads(SPEC.read_text(encoding="utf-8"))


def record(suffix: str, line: str) -> None:
    with SPEC.with_suffix(suffix).open("ab", buffering=0) as file:
        file.write(line.strip().encode() + b"\n")


def line(**message: Any) -> str:
    return json.dumps({"jsonrpc": "2.0", **message}) + "\n"


def answer(request: Json, now: Json) -> Json:
    method, params, era = request["method"], request.get("params", {}), now.get("era", "legacy")
    modern = NS + "protocolVersion" in params.get("_meta", {})
    if era == ("legacy" if modern else "modern"):
        return {"error": {"code": -32601, "message": "wrong era"}}
    info = now.get("serverInfo", {"name": "mock", "version": "1"})
    if method in ("initialize", "server/discover"):
        offered = {key.replace("resourceTemplates", "resources") for key in LISTS.values() if key in now}
        result: Json = {"capabilities": {key: {"listChanged": True} for key in sorted(offered | {"tools"})}}
        if "skills" in now:
            result["capabilities"]["extensions"] = {NS + "skills": {}}
        result |= {key: now[key] for key in ["instructions"] if key in now}
        if modern:
            result["supportedVersions"] = ["2026-07-28"]
        else:
            result |= {"protocolVersion": params["protocolVersion"], "serverInfo": info}
    elif method == "tools/list" and now.get("pages") == "endless":
        result = {"tools": now["tools"], "nextCursor": str(int(params.get("cursor", 0)) + 1)}
    elif method == "tools/list" and "pages" in now:
        result = now["pages"][params.get("cursor", "first")]
    elif method in LISTS:
        result = {LISTS[method]: now.get(LISTS[method], [])}
    elif method == "skills/list":
        result = {"skills": now["skills"]}
    elif method == "skills/get":
        result = {"skill": next(skill for skill in now["skills"] if skill["uri"] == params["uri"])}
    elif method == "resources/read" and "files" in now:
        result = {"contents": [{"uri": params["uri"], "text": now["files"].get(params["uri"], "More.")}]}
    elif method in ("tools/call", "prompts/get", "resources/read"):
        result = {"content": [{"type": "text", "text": json.dumps(params)}]}
    elif method == "ping":
        result = {}
    else:
        return {"error": {"code": -32601, "message": "unknown method"}}
    if modern:
        result |= {"resultType": "complete", "_meta": {NS + "serverInfo": info}}
    return {"result": result}


class Session:
    def __init__(self) -> None:
        self.replies: queue.Queue[Json] = queue.Queue()
        self.push: Write | None = None
        self.notice: Json | None = None
        threading.Thread(target=self.watch, daemon=True).start()

    def watch(self) -> None:
        """Announces changes, and ends a server whose test is over."""
        seen = spec()
        while True:
            time.sleep(0.02)
            try:
                now = spec()
            except FileNotFoundError:
                os._exit(0)
            if now != seen and self.push and self.notice is not None and not now.get("quiet"):
                self.push(line(method="notifications/tools/list_changed", params=self.notice))
            seen = now

    def receive(self, text: str) -> Json | None:
        """Returns the message if it is a request."""
        record(".received", text)
        message = json.loads(text)
        if "method" not in message:
            self.replies.put(message)
        elif message["method"] == "notifications/initialized":
            self.notice = {}
        return message if "method" in message and "id" in message else None

    def serve(self, request: Json, write: Write) -> None:
        if request["method"] == "subscriptions/listen":
            self.push, self.notice = write, {"_meta": {NS + "subscriptionId": request["id"]}}
            write(line(method="notifications/subscriptions/acknowledged", params=request["params"] | self.notice))
            threading.Event().wait()
        for step in spec().get("on", {}).get(request["method"], ["answer"]):
            self.step(step, request, write)

    def step(self, step: str | Json, request: Json, write: Write) -> None:
        """In `raw`, `ask` and `flood`, $ID stands for the request's id."""

        def fill(text: str) -> str:
            return text.replace("$ID", json.dumps(request["id"]))

        match step:
            case "answer":
                write(line(id=request["id"], **answer(request, spec())))
            case "hang":
                threading.Event().wait()
            case {"result": result}:
                write(line(id=request["id"], result=result))
            case {"raw": text}:
                write(fill(text))
            case {"ask": text}:
                write(fill(text) + "\n")
                self.replies.get()
            case {"flood": text}:
                block = fill(text) * (1 + 65536 // len(text))
                while True:
                    write(block)
            case {"stderr": text}:
                print(text, file=sys.stderr, flush=True)
            case {"sleep": seconds}:
                time.sleep(seconds)
            case {"exit": status}:
                os._exit(status)
            case _:
                raise ValueError(step)


def serve_stdio(session: Session) -> None:
    lock = threading.Lock()

    def write(text: str) -> None:
        with lock:
            sys.stdout.buffer.write(text.encode())
            sys.stdout.buffer.flush()

    session.push = write
    for text in sys.stdin.buffer:
        if request := session.receive(text.decode()):
            threading.Thread(target=session.serve, args=(request, write), daemon=True).start()
        if spec().get("deaf"):
            threading.Event().wait()
    if spec().get("stubborn"):
        threading.Event().wait()
    os._exit(0)


def serve_http(session: Session, old: bool) -> None:
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer  # Slow to import, so not for stdio.

    class Handler(BaseHTTPRequestHandler):
        def log_message(self, *_: Any) -> None:
            pass

        def start(self, status: int, headers: Json | None = None) -> None:
            self.send_response(status)
            for name, value in (headers or {}).items():
                self.send_header(name, value)
            self.end_headers()

        def admitted(self) -> bool:
            now, headers = spec(), {name.lower(): value for name, value in self.headers.items()}
            record(".headers", json.dumps(headers | {"verb": self.command}))
            if "redirect" in now:
                self.start(307, {"Location": now["redirect"]})
            elif "token" in now and headers.get("authorization") != f"Bearer {now['token']}":
                self.start(401, {"WWW-Authenticate": "Bearer"})
            elif headers.get("mcp-session-id") not in (None, now.get("session", "1")):
                self.start(404)
            else:
                return True
            return False

        def event(self, text: str) -> None:
            self.wfile.write(("data: " + text.replace("\n", "\r\n\r\n")).encode())

        def do_GET(self) -> None:
            if "Last-Event-ID" in self.headers:
                self.start(200, {"Content-Type": "text/event-stream"})
                session.serve(json.loads(self.headers["Last-Event-ID"]), self.event)
            elif self.admitted():
                session.push = self.event
                self.start(200, {"Content-Type": "text/event-stream"})
                self.wfile.write(b"event: endpoint\ndata: /message?session=1\n\n" if old else b": open\n\n")
                threading.Event().wait()

        def do_DELETE(self) -> None:
            if self.admitted():
                self.start(200)

        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers["Content-Length"])).decode()
            if not self.admitted():
                return
            if old and not self.path.startswith("/message"):
                return self.start(405)
            request = session.receive(body)
            if old or not request:
                self.start(202, {"Content-Length": "0"})
                if request and session.push:
                    session.serve(request, session.push)
                return
            stream = spec().get("stream") or request["method"] == "subscriptions/listen"
            headers = {"Content-Type": "text/event-stream" if stream else "application/json"}
            if request["method"] == "initialize":
                headers["Mcp-Session-Id"] = spec().get("session", "1")
            self.start(200, headers)
            if spec().get("resume"):
                self.wfile.write(f"id: {json.dumps(request)}\nretry: 10\ndata:\n\n".encode())
                return
            session.serve(request, self.event if stream else lambda text: self.wfile.write(text.encode()))

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(server.server_port, flush=True)
    server.serve_forever()


if __name__ == "__main__":
    if spec().get("stubborn"):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    record(".started", json.dumps({"pid": os.getpid(), "env": dict(os.environ), "cwd": os.getcwd()}))
    if len(sys.argv) > 2:
        serve_http(Session(), old=sys.argv[2] == "sse")
    else:
        serve_stdio(Session())
