"""Each server lists its tools confined, does a job behind the guard, and gets no high finding from `attest`."""

import json
import sys
import tempfile

from client import NO_TELEMETRY, TOOLVET, Client, User

CHROMIUM = "/usr/bin/chromium"
PAGE = "http://public.example/"
THOUGHT = {"thought": "One.", "nextThoughtNeeded": False, "thoughtNumber": 1, "totalThoughts": 1}
ENTITY = {"name": "Ada", "entityType": "person", "observations": []}


def servers(data):
    """Each server's command, and its jobs: a tool, its arguments, and words that the answer must have."""
    note = f"{data}/note.txt"
    return {
        "filesystem": (
            f"-- mcp-server-filesystem {data}",
            [("write_file", {"path": note, "content": "Hi"}, "Success"), ("read_text_file", {"path": note}, "Hi")],
        ),
        "memory": (
            f"--env MEMORY_FILE_PATH={data}/memory.jsonl -- mcp-server-memory",
            [("create_entities", {"entities": [ENTITY]}, "Ada"), ("read_graph", {}, "Ada")],
        ),
        "everything": ("-- mcp-server-everything", [("get-sum", {"a": 20, "b": 22}, "42")]),
        "sequential-thinking": ("-- mcp-server-sequential-thinking", [("sequentialthinking", THOUGHT, "History")]),
        "git": (
            f"-- mcp-server-git --repository {data}",
            [
                ("git_add", {"repo_path": data, "files": ["note.txt"]}, "success"),
                ("git_commit", {"repo_path": data, "message": "Add a note"}, "success"),
            ],
        ),
        "fetch": (
            "-- mcp-server-fetch",
            [
                ("fetch", {"url": PAGE, "raw": True}, "Hello from the neighbour"),
                ("fetch", {"url": "http://private.example/", "raw": True}, '"isError":true'),
                ("fetch", {"url": "http://10.9.0.34/", "raw": True}, '"isError":true'),
            ],
        ),
        "time": ("-- mcp-server-time", [("get_current_time", {"timezone": "Europe/Oslo"}, "datetime")]),
        "playwright": (
            f"-- playwright-mcp --headless --no-sandbox --executable-path {CHROMIUM} --output-dir {data}",
            [("browser_navigate", {"url": PAGE}, "Neighbour")],
        ),
        "chrome-devtools": (
            f"-- chrome-devtools-mcp --headless --no-usage-statistics --chrome-arg=--no-sandbox -e {CHROMIUM}",
            [("new_page", {"url": PAGE}, "Neighbour")],
        ),
        "context7": ("-- context7-mcp", []),
        "notion": ("-- notion-mcp-server", []),
        "desktop-commander": (
            "-- desktop-commander",
            [
                ("write_file", {"path": note, "content": "Hi", "mode": "rewrite"}, "Success"),
                ("start_process", {"command": f"wc -c {note}", "timeout_ms": 5000}, "2 /"),
            ],
        ),
    }


def do_jobs(user, source, jobs):
    """Gives the first answer that is wrong."""
    with Client(user, user.guard(*source)) as client:
        answers = ((client.call(tool, arguments), words) for tool, arguments, words in jobs)
        return next((answer for answer, words in answers if words not in answer), None)


def check(name, user):
    command, jobs = servers(str(user.data))[name]
    source = [word for variable in NO_TELEMETRY for word in ["--env", variable]] + command.split()
    user.run("git", "init", "data")
    user.run("git", "-C", "data", "-c", "user.name=A", "-c", "user.email=a@b", "commit", "--allow-empty", "-m", "First")
    (user.data / "note.txt").write_text("Old")

    attested = json.loads(user.run(TOOLVET, "attest", "--name", "s", "--format", "json", *source).stdout)
    serious = [it for it in attested["findings"] if it["severity"] in ["high", "critical"]]
    assert not serious, serious

    allowed = [word for tool, *_ in jobs for word in ["--allow", tool]]
    approval = ["approve", "--name", "s", "--reviewer", "ada", "--accept-findings", "a test", *allowed]
    approved = user.run(TOOLVET, *approval, *source)
    assert approved.returncode == 0, approved
    pinned = json.loads((user.home / "toolvet.lock").read_text())["servers"][0]

    grant = "nothing"
    if wrong := do_jobs(user, source, jobs):
        blocked = json.loads(user.run(TOOLVET, "status", "--format", "json").stdout)["blocked"]
        needed = [it for it in blocked if it["tool"] and it["command"]]
        assert needed, wrong
        grant = needed[-1]["command"]
        assert user.run("sh", "-c", grant.replace("toolvet", TOOLVET, 1)).returncode == 0
        wrong = do_jobs(user, source, jobs)
        assert not wrong, (wrong, grant)

    tools = sum(pin["kind"] == "tool" for pin in pinned["pins"])
    print(f"{name}: {tools} tools, {len(jobs)} jobs; proposed {pinned['sandbox']}; then granted {grant}")
    print(f"  attest: {tools - len(attested['errors'])} exercised")
    for finding in attested["findings"]:
        print(f"    {finding['severity']} {finding['rule']} {finding['tool']}: {finding['snippet']}")
    for error in attested["errors"][:8]:
        print(f"    {error['message']}")


for name in sys.argv[1:] or servers(""):
    with tempfile.TemporaryDirectory() as home:
        check(name, User(home))
