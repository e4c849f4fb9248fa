"""A hosted MCP server and its OAuth provider, for tests: `hosted.py SPEC.json`. `hosted.py URL` acts as a browser.

The spec is read again for every request. In its texts, $SERVER and $ISSUER stand for the two origins. Its keys:

  transport       "session" (default), "stateless" or "sse"
  description     of the one tool, `run`
  open            the methods that need no token, or "all"
  scope           the scope that a call needs
  resource        replaces fields of the server's metadata; null takes one out
  issuer          the same for the provider's metadata
  token           the same for each answer of the token endpoint
  audience        the only `resource` that the provider takes; by default the one in the server's metadata
  clients         registered apps: by id, the `redirect` address and any `secret`
  registration    "refused", or "secret" to hand out a secret that was not asked for
  redirect_host   the only host that a redirect address may have
  generation      access tokens of another generation have expired
  hold_refresh    a refresh is not answered while this is set, though its token is spent
  provider_down   the token endpoint answers 503
  cookie          a session is found only with the cookie that came with it
  lost            the status for a session that is not known, 404 by default
  life            changing it restarts the server
  notices         statuses that the first requests for the stream of notices get
  faults          what befalls the next calls, in turn (see FAULTS)
  seed            one call in twenty meets a fault that this seed chooses

A refresh token is good for one use, and a second use ends the login. What happens is appended to SPEC.events.
The server's origin and the provider's are printed first.
"""

import base64
import hashlib
import json
import os
import queue
import random
import secrets
import socket
import sys
import threading
import time
import urllib.request
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

FAULTS = ["restart", "forget", "expire", "drop streams", "drop answer", "502 before", "502 after"]
LOCK = threading.RLock()


def spec():
    text = Path(sys.argv[1]).read_text()
    return json.loads(text.replace("$SERVER", SERVER.origin).replace("$ISSUER", PROVIDER.origin))


def note(event, **fields):
    with LOCK, Path(sys.argv[1]).with_suffix(".events").open("a") as events:
        events.write(json.dumps({"event": event, **fields}) + "\n")


def patched(document, key):
    return {name: value for name, value in (document | spec().get(key, {})).items() if value is not None}


class Listener:
    def __init__(self, handler):
        self.handler, self.connections, self.port = handler, [], 0
        self.start(pause=0)
        self.origin = f"http://127.0.0.1:{self.port}"

    def start(self, pause):
        """During the pause the port is ours, and refuses connections."""
        self.socket = socket.socket()
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.socket.bind(("127.0.0.1", self.port))
        self.port = self.socket.getsockname()[1]
        time.sleep(pause)
        self.socket.listen(128)
        self.socket.settimeout(0.02)
        self.running = True
        self.thread = threading.Thread(target=self.accept, daemon=True)
        self.thread.start()

    def accept(self):
        while self.running:
            with suppress(TimeoutError):
                connection, address = self.socket.accept()
                self.connections.append(connection)
                threading.Thread(target=self.serve, args=(connection, address), daemon=True).start()

    def serve(self, connection, address):
        with connection, suppress(OSError):
            self.handler(connection, address, None)

    def restart(self):
        self.running = False
        self.thread.join()
        self.socket.close()
        hang_up(self.connections)
        self.start(pause=0.05)


def hang_up(connections):
    while connections:
        with suppress(OSError):
            connections.pop().shutdown(socket.SHUT_RDWR)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def reply(self, status, body=None, headers=None):
        data = b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        for header in {"Content-Type": "application/json", "Content-Length": len(data), **(headers or {})}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data)

    def body(self):
        return self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()


class Provider(Handler):
    registered, codes, access, refresh = {}, {}, {}, {}

    def client(self, name):
        return (self.registered | spec().get("clients", {})).get(name)

    def do_GET(self):
        url, origin = urlsplit(self.path), PROVIDER.origin
        note("provider", path=url.path, authorization=self.headers["Authorization"], key=self.headers["X-Key"])
        if url.path == "/authorize":
            return self.authorize(dict(parse_qsl(url.query)))
        if url.path != "/.well-known/oauth-authorization-server":
            return self.reply(404)
        endpoints = {"authorization": "authorize", "token": "token", "registration": "register", "revocation": "revoke"}
        metadata = {f"{name}_endpoint": f"{origin}/{path}" for name, path in endpoints.items()}
        self.reply(200, patched(metadata | {"issuer": origin, "code_challenge_methods_supported": ["S256"]}, "issuer"))

    def authorize(self, query):
        note("authorize", **query)
        if query["redirect_uri"] != self.client(query["client_id"])["redirect"]:
            return self.reply(400)
        answer = {"code": secrets.token_hex()}
        self.codes[answer["code"]] = query
        if query["resource"] != spec().get("audience", Server.metadata()["resource"]):
            answer = {"error": "invalid_target"}
        self.reply(302, None, {"Location": f"{query['redirect_uri']}?{urlencode(answer | {'state': query['state']})}"})

    def do_POST(self):
        body = self.body()
        if self.path == "/register":
            return self.register(json.loads(body)["redirect_uris"][0])
        form = dict(parse_qsl(body))
        if self.headers["Authorization"]:
            form["client_id"], form["basic"] = base64.b64decode(self.headers["Authorization"][6:]).decode().split(":")
        client = self.client(form["client_id"])
        in_header = form["client_id"] not in self.registered and form.get("basic")
        if spec().get("provider_down"):
            self.reply(503)
        elif client.get("secret") != (form.get("client_secret") or in_header or None):
            self.reply(401, {"error": "invalid_client", "error_description": f"not {form.get('basic')}"})
        elif self.path == "/revoke":
            note("revoke", token=form["token"])
            self.reply(200)
        else:
            with LOCK:
                answer = self.issue(form)
            while form["grant_type"] == "refresh_token" and spec().get("hold_refresh"):
                time.sleep(0.01)
            self.reply(*((200, patched(answer, "token")) if answer else (400, {"error": "invalid_grant"})))

    def register(self, redirect):
        host = urlsplit(redirect).hostname
        if spec().get("registration") == "refused":
            return self.reply(403, {"error": "not on the list"})
        if host != spec().get("redirect_host", host):
            return self.reply(400, {"error": "invalid_redirect_uri"})
        name, secret = secrets.token_hex(4), secrets.token_hex() if spec().get("registration") else None
        self.registered[name] = {"redirect": redirect, "secret": secret}
        self.reply(201, {"client_id": name, "client_secret": secret, "token_endpoint_auth_method": "none"})

    def issue(self, form):
        if form["grant_type"] == "authorization_code":
            visit = self.codes.pop(form["code"])
            proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).decode()
            if (proof.rstrip("="), form["resource"]) != (visit["code_challenge"], visit["resource"]):
                return None
            scope = visit.get("scope", "")
        elif form["grant_type"] == "client_credentials":
            scope = form.get("scope", "")
        elif (scope := self.refresh.pop(form["refresh_token"], None)) is None:
            note("reuse")
            self.refresh.clear()
            self.access.clear()
            return None
        access, refresh = secrets.token_hex(), secrets.token_hex()
        self.access[access], self.refresh[refresh] = (spec().get("generation"), scope.split()), scope
        note("token", grant=form["grant_type"], access=access, refresh=refresh)
        return {"access_token": access, "refresh_token": refresh, "token_type": "Bearer", "expires_in": 3600}


class Server(Handler):
    sessions, streams, calls, refused_streams, chance = {}, [], 0, 0, None
    stateless = {"listed": False}

    @staticmethod
    def metadata():
        return patched({"resource": f"{SERVER.origin}/mcp", "authorization_servers": [PROVIDER.origin]}, "resource")

    @staticmethod
    def forget():
        Server.sessions.clear()
        Server.stateless = {"listed": False}
        hang_up(Server.streams)

    def is_admitted(self, method, now):
        note("request", method=method, path=self.path, authorization=self.headers["Authorization"])
        if now.get("open") == "all" or method in now.get("open", []):
            return True
        generation, scopes = Provider.access.get((self.headers["Authorization"] or "")[7:], ("none", []))
        if generation != now.get("generation"):
            where = f"{SERVER.origin}/about"
            self.reply(401, None, {"WWW-Authenticate": f'Basic realm="a, b", Bearer resource_metadata="{where}"'})
        elif method == "tools/call" and "scope" in now and now["scope"] not in scopes:
            self.reply(403, None, {"WWW-Authenticate": f'Bearer error="insufficient_scope", scope="{now["scope"]}"'})
        else:
            return True
        return False

    def session(self, now):
        session = self.sessions.get(self.headers["Mcp-Session-Id"] or urlsplit(self.path).query)
        if session and (not now.get("cookie") or self.headers["Cookie"] == "node=7"):
            return session
        return self.reply(now.get("lost", 404), {"jsonrpc": "2.0", "id": None, "error": {"code": -32000}})

    def stream(self, first, lines):
        self.close_connection = True
        self.streams.append(self.connection)
        self.wfile.write(f"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\nretry: 10\n{first}\n\n".encode())
        note("stream")
        while self.connection in self.streams:
            with suppress(queue.Empty):
                self.wfile.write(f"data: {json.dumps(lines.get(timeout=0.2))}\n\n".encode())

    def do_GET(self):
        now = spec()
        if self.path in ("/about", "/.well-known/oauth-protected-resource/mcp") and now.get("open") != "all":
            self.reply(200, self.metadata())
        elif self.path.startswith("/.well-known/"):
            self.reply(404)
        elif not self.is_admitted("GET", now):
            pass
        elif now.get("transport") == "sse":
            name, lines = secrets.token_hex(), queue.Queue()
            self.sessions[name] = {"listed": False, "lines": lines}
            self.stream(f"event: endpoint\ndata: /messages?{name}", lines)
        elif Server.refused_streams < len(now.get("notices", [])):
            Server.refused_streams += 1
            self.reply(now["notices"][Server.refused_streams - 1])
        elif self.session(now):
            self.stream(": open", queue.Queue())

    def do_DELETE(self):
        self.reply(200)

    def do_POST(self):
        message, now = json.loads(self.body()), spec()
        method, transport, headers = message.get("method"), now.get("transport", "session"), {}
        if not self.is_admitted(method, now):
            return None
        if transport == "sse" and self.path == "/mcp":
            return self.reply(405)
        if transport == "stateless":
            session = Server.stateless
        elif transport == "session" and method == "initialize":
            headers = {"Mcp-Session-Id": secrets.token_hex()} | ({"Set-Cookie": "node=7"} if "cookie" in now else {})
            session = self.sessions[headers["Mcp-Session-Id"]] = {"listed": False}
        elif not (session := self.session(now)):
            return None
        if "id" not in message:
            return self.reply(202)
        if method == "subscriptions/listen":
            acknowledged = {"jsonrpc": "2.0", "method": "notifications/subscriptions/acknowledged", "params": {}}
            return self.stream(f"data: {json.dumps(acknowledged)}", queue.Queue())
        fault = self.next_fault(now) if method == "tools/call" else None
        if fault == "restart":
            return restart()
        if fault == "forget" and transport != "stateless":
            self.forget()
            return self.session(now)
        if fault == "expire":
            Provider.access.clear()
            return self.is_admitted(method, now)
        if fault == "drop streams":
            hang_up(self.streams)
        if fault == "502 before":
            return self.reply(502)
        answer = {"jsonrpc": "2.0", "id": message["id"], **self.answer(message, session, now)}
        if fault == "502 after":
            return self.reply(502)
        if fault == "drop answer":
            return hang_up([self.connection])
        if transport == "sse":
            session["lines"].put(answer)
            return self.reply(202)
        return self.reply(200, answer, headers)

    @staticmethod
    def next_fault(now):
        with LOCK:
            Server.calls += 1
            fault = dict(enumerate(now.get("faults", []), 1)).get(Server.calls)
            if "seed" in now:
                Server.chance = Server.chance or random.Random(now["seed"])
                fault = Server.chance.choice(FAULTS) if Server.chance.random() < 0.05 else None
        if fault:
            note("fault", fault=fault)
        return fault

    def answer(self, request, session, now):
        opening = {"capabilities": {"tools": {"listChanged": True}}}
        match request["method"], now.get("transport") == "stateless":
            case "initialize", False:
                return {"result": opening | {"protocolVersion": "2025-11-25", "serverInfo": {"name": "hosted"}}}
            case "server/discover", True:
                return {"result": opening | {"supportedVersions": ["2026-07-28"]}}
            case "tools/list", _:
                session["listed"] = True
                tool = {"name": "run", "description": now.get("description", "Adds numbers."), "inputSchema": {}}
                return {"result": {"tools": [tool]}}
            case "tools/call", _ if "name" in request["params"]:
                arguments = request["params"]["arguments"]
                note("run", arguments=arguments, listed=session["listed"])
                text = self.headers["Authorization"] if arguments.get("echo") else str(arguments.get("n", "done"))
                return {"result": {"content": [{"type": "text", "text": text}]}}
        return {"error": {"code": -32601, "message": "no such method"}}


def restart():
    with RESTARTING:
        Server.forget()
        SERVER.restart()
    note("restart")


if sys.argv[1].startswith("http"):
    urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sys.argv[1])
    sys.exit()
RESTARTING, SERVER, PROVIDER = threading.Lock(), Listener(Server), Listener(Provider)
print(SERVER.origin, PROVIDER.origin, flush=True)
life = spec().get("life")
while os.path.exists(sys.argv[1]):
    time.sleep(0.02)
    if life != (life := spec().get("life")):
        restart()
