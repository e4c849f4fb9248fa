"""What the sandbox adds to a start and to a call that reads 2,000 files. Runs alternate, and figures are medians."""

import json
import statistics
import tempfile
import time

from client import TOOLVET, Client, User

FILES = 2000


def medians(runs, rounds):
    times = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            start = time.perf_counter()
            run()
            times[name].append(1000 * (time.perf_counter() - start))
    for name, taken in times.items():
        print(f"  {name:20} {statistics.median(taken):7.1f} ms")


def guarded(user, name, options, command):
    lock = str(user.home / f"{name}.lock")
    approval = ["approve", "--name", "s", "--lock", lock, "--reviewer", "ada", "--yes", *options, "--", *command]
    assert user.run(TOOLVET, *approval).returncode == 0
    return [TOOLVET, "guard", "--name", "s", "--lock", lock, "--", *command]


def ways(user, command, options):
    settings = user.home / "srt.json"
    network, files = {"allowedDomains": [], "deniedDomains": []}, {"denyRead": [], "allowWrite": [], "denyWrite": []}
    settings.write_text(json.dumps({"network": network, "filesystem": files}))
    return {
        "guard, no sandbox": guarded(user, "open", ["--no-sandbox", *options], command),
        "guard, confined": guarded(user, "confined", ["--read", str(user.data), *options], command),
        "alone": command,
        "sandbox-runtime": ["srt", "--settings", str(settings), *command],
    }


with tempfile.TemporaryDirectory() as home:
    user = User(home)
    # The smallest server there is, so that its own start hides nothing.
    script = user.data / "small.sh"
    script.write_text("""while read -r line; do
  id=${line#*\\"id\\":}; id=${id%%[,\\}]*}
  case $line in
    *initialize\\"*) answer='"result":{"protocolVersion":"2025-11-25","capabilities":{"tools":{}}}' ;;
    *tools/list*) answer='"result":{"tools":[{"name":"add","description":"Adds.","inputSchema":{}}]}' ;;
    *\\"id\\"*) answer='"error":{"code":-32601,"message":"unknown"}' ;;
    *) continue ;;
  esac
  echo "{\\"jsonrpc\\":\\"2.0\\",\\"id\\":$id,$answer}"
done""")
    print("From the start to the end of a connection:")
    commands = ways(user, ["sh", str(script)], [])
    medians({name: lambda command=command: Client(user, command).__exit__() for name, command in commands.items()}, 21)

    paths = [str(user.data / f"{number}.txt") for number in range(FILES)]
    for path in paths:
        with open(path, "w") as file:
            file.write("A line of text.\n" * 10)
    print(f"read_multiple_files of the filesystem server, on {FILES} files:")
    commands = ways(user, ["mcp-server-filesystem", str(user.data)], ["--allow", "read_multiple_files"])
    clients = {name: Client(user, command) for name, command in commands.items()}

    def read(client):
        assert client.call("read_multiple_files", {"paths": paths}).count("A line of text") >= 10 * FILES

    medians({name: lambda client=client: read(client) for name, client in clients.items()}, 31)
    for client in clients.values():
        client.__exit__()
