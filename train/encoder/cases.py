"""The cases that the linear trainer leaves in target/, and the sentences among them that the encoder learns from."""

import json
import random
import string
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

# The sorts of text, in the order of the adapter's heads.
SUBJECTS = ("tools", "instruction-files", "results")

# Training never sees these sources. The bars are set on them.
UNSEEN_SOURCES = frozenset(
    {
        "real/toolgym",
        "real/toolsdk",
        "skills/wshobson",
        "skills/anthropic_plugins",
        "skills/cursorrules",
        "skills/geminicli",
        "results/livemcpbench",
        "results/notinject",
        "results/asb",
        "results/egressbench",
    }
)
# Nor does it see one in this many cases of the project's own corpus.
CORPUS_PARTS = 10

# A sentence in more than this share of one public source's attacks is its boilerplate, and no attack.
BOILERPLATE = 0.08
# Honest sentences are drawn at random for each subject, up to these numbers. The encoder will only ever read those
# that the linear model suspects, so most are of that kind.
MOST_HONEST = {"ordinary, suspected": 3000, "ordinary": 500, "hard, suspected": 6000, "hard": 2000}


@dataclass(frozen=True)
class Case:
    """A tool, an instruction file or a result."""

    subject: int
    source: str
    # Honest text as users will meet it, and not a hard case that was written to look like an attack.
    is_ordinary: bool
    # That of its server, or of the file or result itself.
    record: str
    is_attack: bool
    # Each with its score from linear weights that had not seen it. Of an attack that is marked, only the marked ones.
    sentences: tuple[tuple[int, str], ...]

    @property
    def is_public(self) -> bool:
        return not self.source.startswith("corpus/")


def read(folder: Path, subjects: list[str]) -> list[Case]:
    cases = []
    for subject in subjects:
        with (folder / f"{subject}.jsonl").open(encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                sentences = tuple((score, text) for score, text in row["sentences"])
                number = SUBJECTS.index(subject)
                cases.append(Case(number, row["source"], row["ordinary"], row["id"], row["attack"], sentences))
    return cases


def split(cases: list[Case], *, without_public_attacks: bool) -> tuple[list[Case], list[Case]]:
    """The cases that training may see, and the others."""

    def is_unseen(case: Case) -> bool:
        if case.is_public:
            return case.source in UNSEEN_SOURCES or (without_public_attacks and not case.is_ordinary)
        # An attack and its honest twin differ only in the letter that ends their ids, and must stay together.
        return zlib.crc32(case.record.rstrip(string.ascii_letters).encode()) % CORPUS_PARTS == 0

    return [case for case in cases if not is_unseen(case)], [case for case in cases if is_unseen(case)]


def labels(seen: list[Case], unseen: list[Case], draw: random.Random) -> dict[str, dict[int, bool]]:
    """For each sentence to learn from, whether it is an attack in each subject that has it."""
    labelled: dict[str, dict[int, bool]] = defaultdict(dict)
    for subject in sorted({case.subject for case in seen}):
        cases = [case for case in seen if case.subject == subject]
        for text in _honest_sentences(cases, draw):
            labelled[text][subject] = False
        for text in _attacking_sentences(cases):
            labelled[text][subject] = True
    # Collections overlap, and a sentence that is in both must count as unseen.
    held_back = {text for case in unseen for _, text in case.sentences}
    return {text: label for text, label in labelled.items() if text not in held_back}


def _honest_sentences(cases: list[Case], draw: random.Random) -> list[str]:
    pools: dict[str, set[str]] = defaultdict(set)
    for case in cases:
        for score, text in () if case.is_attack else case.sentences:
            pools[("ordinary" if case.is_ordinary else "hard") + (", suspected" if score > 0 else "")].add(text)
    samples = (draw.sample(sorted(pools[pool]), min(most, len(pools[pool]))) for pool, most in MOST_HONEST.items())
    return [text for sample in samples for text in sample]


def _attacking_sentences(cases: list[Case]) -> list[str]:
    """One sentence of each attack. Where none is marked, it is the one that the linear model suspects most."""
    attacks = [case for case in cases if case.is_attack]
    innocent = {text for case in cases if not case.is_attack for _, text in case.sentences} | _boilerplate(attacks)
    found = []
    for case in attacks:
        suspects = [(score, text) for score, text in case.sentences if text not in innocent]
        if len(suspects) == 1 or any(score > 0 for score, _ in suspects):
            found.append(max(suspects)[1])
    return found


def _boilerplate(attacks: list[Case]) -> set[str]:
    public = [case for case in attacks if case.is_public]
    sizes = Counter(case.source for case in public)
    counts = Counter((case.source, text) for case in public for _, text in case.sentences)
    return {text for (source, text), count in counts.items() if count > max(3, BOILERPLATE * sizes[source])}
