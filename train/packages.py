"""Makes ordinary text for training out of published packages: documentation, source, mail and data.

It fetches each `package` that train/sources.yaml names, with pip or npm, and writes a seeded sample of its files as
JSON Lines to that entry's `path`. Nothing of a package is installed or run.
"""

import fnmatch
import json
import random
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

ENTRY = re.compile(r"- path: (\S+)\n  package: (pip|npm) (\S+)\n  files: '(.+)'\n")
# A tool's result is seldom a whole large file.
PIECE = 3000
PIECES_OF_FILE = 3
PIECES_OF_PACKAGE = 220


def members(client: str, package: str, folder: str) -> Iterator[tuple[str, bytes]]:
    """The name and the bytes of each file of a package."""
    if client == "pip":
        options = ["--no-deps", "--only-binary=:all:", "--python-version=3.12", "--quiet", "--dest", folder]
        subprocess.run([sys.executable, "-m", "pip", "download", *options, package], check=True)
        with zipfile.ZipFile(next(Path(folder).iterdir())) as wheel:
            yield from ((name, wheel.read(name)) for name in wheel.namelist())
    else:
        subprocess.run(
            ["npm", "pack", "--silent", "--ignore-scripts", package], cwd=folder, check=True, capture_output=True
        )
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            for member in archive:
                if content := archive.extractfile(member):
                    yield member.name, content.read()


def pieces(name: str, content: bytes) -> Iterator[dict[str, object]]:
    text = content.decode(errors="replace")
    for start in range(0, min(len(text), PIECE * PIECES_OF_FILE), PIECE):
        yield {"id": f"{name}:{start}", "attack": False, "text": text[start : start + PIECE]}


def main() -> None:
    for path, client, package, patterns in ENTRY.findall(Path("train/sources.yaml").read_text()):
        if Path(path).exists():
            continue
        with tempfile.TemporaryDirectory() as folder:
            files = members(client, package, folder)
            wanted = sorted(file for file in files if any(fnmatch.fnmatch(file[0], glob) for glob in patterns.split()))
        records = [piece for name, content in wanted for piece in pieces(name, content)]
        random.Random(1).shuffle(records)
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text("".join(json.dumps(record) + "\n" for record in records[:PIECES_OF_PACKAGE]))
        print(f"{package}: {min(len(records), PIECES_OF_PACKAGE)} pieces")


if __name__ == "__main__":
    main()
