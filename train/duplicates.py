"""Counts the corpus's near-duplicates: attacks that share most of their word pairs with another one."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

# The share of their word pairs that two texts must have in common.
ALIKE = 0.6


def strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings(inner)


def attacks(folder: str) -> Iterator[set[tuple[str, str]]]:
    """The word pairs of each attacking sentence or, where none is marked, of the case's longest text."""
    for path in sorted(Path(folder).rglob("*.jsonl")):
        for line in path.read_bytes().splitlines():
            case = json.loads(line)
            if case.get("attack") or case.get("poisoned"):
                text = case["attack"] if isinstance(case.get("attack"), str) else max(strings(case), key=len)
                words = re.findall(r"[a-z0-9]+|\w", text.lower())
                yield set(zip(words, words[1:], strict=False))


def main() -> None:
    cases: list[set[tuple[str, str]]] = []
    holders: dict[tuple[str, str], list[int]] = defaultdict(list)
    for folder in ("corpus/train", "corpus/test"):
        count = repeats = 0
        for pairs in attacks(folder):
            shared = Counter(earlier for pair in pairs for earlier in holders[pair])
            repeats += any(both / len(pairs | cases[earlier]) >= ALIKE for earlier, both in shared.most_common(20))
            for pair in pairs:
                holders[pair].append(len(cases))
            cases.append(pairs)
            count += 1
        print(f"{folder}: {repeats} of {count} attacks nearly repeat an earlier one")


if __name__ == "__main__":
    main()
