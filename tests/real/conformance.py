"""Plays toolvet's user for the official conformance suite: `conformance.py TOOLVET URL`.

It approves the server and calls each tool through the guard. Whenever toolvet asks for a login, it runs that command.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

TOOLVET, URL = os.path.abspath(sys.argv[1]), sys.argv[2]
SCENARIO = os.environ["MCP_CONFORMANCE_SCENARIO"]
CONTEXT = json.loads(os.environ.get("MCP_CONFORMANCE_CONTEXT", "{}"))
HOME = tempfile.TemporaryDirectory()
ENV = {
    "HOME": HOME.name,
    "TOOLVET_KEYRING": "off",
    "BROWSER": shlex.join([sys.executable, "-S", str(Path(__file__).resolve().parent.parent / "mock/hosted.py")]),
    "SECRET": CONTEXT.get("client_secret", ""),
}
LOGINS = 3


def toolvet(*args):
    command = [TOOLVET, *args, "--url", URL]
    done = subprocess.run(command, env=ENV, cwd=HOME.name, input="", capture_output=True, text=True)
    print(done.stderr, file=sys.stderr)
    return done


def log_in():
    options = []
    if "client_id" in CONTEXT:
        options = ["--client-id", CONTEXT["client_id"], "--client-secret-env", "SECRET"]
    if SCENARIO == "auth/basic-cimd":
        options = ["--client-id", "https://conformance-test.local/client-metadata.json"]
    if "client-credentials" in SCENARIO:
        options.append("--client-credentials")
    toolvet("login", *options).check_returncode()


def call_each_tool(is_stateless):
    """Gives all that the guard has answered."""
    command = [TOOLVET, "guard", "--name", "s", "--lock", "toolvet.lock", "--url", URL]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    prefix, answers = "io.modelcontextprotocol/", []
    client = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    meta = {prefix + "protocolVersion": "2026-07-28", prefix + "clientCapabilities": {}}
    with subprocess.Popen(command, env=ENV, cwd=HOME.name, **pipes) as guard:

        def ask(method, **params):
            params |= {"_meta": meta} if is_stateless else {}
            print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}), file=guard.stdin)
            answers.append(next(message for message in map(json.loads, guard.stdout) if "id" in message))
            return answers[-1].get("result", {})

        if not is_stateless:
            ask("initialize", **client)
            print(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}), file=guard.stdin)
        for tool in ask("tools/list").get("tools", []):
            ask("tools/call", name=tool["name"], arguments={})
    return json.dumps(answers)


def use_server():
    """Gives toolvet's words at the step that failed, or else the guard's answers."""
    capture = toolvet("capture", "--name", "s")
    if capture.returncode:
        return capture.stderr
    server = json.loads(capture.stdout)
    allowed = [f"--allow={tool['name']}" for tool in server["tools"]]
    approval = toolvet("approve", "--name", "s", "--reviewer", "test", "--yes", *allowed)
    return approval.stderr if approval.returncode else call_each_tool("supportedVersions" in server)


for _ in range(LOGINS):
    if "`toolvet login " not in (said := use_server()):
        break
    log_in()
else:
    said = use_server()
print(said)
sys.exit(0 if said.startswith("[") and '"error"' not in said and "toolvet refused" not in said else 1)
