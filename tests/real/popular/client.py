"""A user with an empty home folder, and an MCP client of theirs."""

import json
import os
import subprocess
from pathlib import Path

TOOLVET = os.environ["POPULAR"] + "/toolvet"
NO_TELEMETRY = {
    "CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS": "1",
    "CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS": "1",
    "DESKTOP_COMMANDER_DISABLE_TELEMETRY": "1",
    "DO_NOT_TRACK": "1",
}


class User:
    def __init__(self, folder):
        self.home = Path(folder)
        self.data = self.home / "data"
        self.data.mkdir()
        self.options = {"cwd": self.home, "env": {**os.environ, **NO_TELEMETRY, "HOME": folder}, "text": True}

    def run(self, *words):
        return subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, **self.options)

    def guard(self, *source):
        return [TOOLVET, "guard", "--name", "s", "--lock", str(self.home / "toolvet.lock"), *source]


class Client:
    def __init__(self, user, command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, **pipes, **user.options)
        client = {"name": "test", "version": "1"}
        self.ask("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client})
        self.send(method="notifications/initialized")

    def send(self, **message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=self.process.stdin, flush=True)

    def ask(self, method, params):
        self.send(id=1, method=method, params=params)
        while "method" in json.loads(line := self.process.stdout.readline()):
            pass
        return line

    def call(self, tool, arguments):
        return self.ask("tools/call", {"name": tool, "arguments": arguments})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        self.process.wait()
