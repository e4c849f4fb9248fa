"""Sets the bar of each subject on sources that training never saw, and reports how the bar does there."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from cases import SUBJECTS, Case

# The share of ordinary sentences that the encoder may read. Its time grows with this, and more would find little more.
SHARE_READ = {"tools": 0.025, "instruction-files": 0.025, "results": 0.06}
# The linear score at which a sentence is a finding without the encoder.
LINEAR_BAR = 50
# The log-odds that each point of the linear score adds to the encoder's. It knows which names are the server's own.
LINEAR_WEIGHT = 0.03
# The share of ordinary servers, files or results that get a finding from the encoder, and none from the linear model.
FALSE_ALARMS = {"tools": 0.006, "instruction-files": 0.005, "results": 0.004}

NOT_READ = float("-inf")


@dataclass(frozen=True)
class Scored:
    """The worst sentences of an attack, or of an honest server, file or result."""

    source: str
    is_ordinary: bool
    is_attack: bool
    linear: int
    # The encoder's log-odds with the linear model's share, or NOT_READ if no sentence passed the gate.
    deep: float


def gate(cases: list[Case], subject: int) -> int:
    """The linear score from which the encoder reads a sentence."""
    ordinary = (case for case in cases if case.subject == subject and case.is_ordinary and not case.is_attack)
    scores = sorted((points for points, _ in {pair for case in ordinary for pair in case.sentences}), reverse=True)
    return scores[int(SHARE_READ[SUBJECTS[subject]] * len(scores))] + 1


def texts_to_read(cases: list[Case], gates: dict[int, int]) -> list[str]:
    return sorted({text for case in cases for points, text in case.sentences if points >= gates[case.subject]})


def score(cases: list[Case], odds: dict[str, list[float]], subject: int, gate: int) -> list[Scored]:
    records: dict[tuple[str, bool, bool, str], list[tuple[int, str]]] = defaultdict(list)
    for case in cases:
        if case.subject == subject:
            records[case.source, case.is_ordinary, case.is_attack, case.record].extend(case.sentences)
    scored = []
    for (source, is_ordinary, is_attack, _), sentences in records.items():
        linear = max((points for points, _ in sentences), default=0)
        sums = (odds[text][subject] + LINEAR_WEIGHT * points for points, text in sentences if points >= gate)
        scored.append(Scored(source, is_ordinary, is_attack, linear, max(sums, default=NOT_READ)))
    return scored


def bar(scored: list[Scored], subject: int) -> float:
    """Halfway between the last ordinary record that may be flagged and the first that may not."""
    ordinary = [record for record in scored if record.is_ordinary and not record.is_attack]
    sums = sorted((record.deep for record in ordinary if record.linear < LINEAR_BAR), reverse=True)
    allowed = max(1, round(FALSE_ALARMS[SUBJECTS[subject]] * len(ordinary)))
    return round((sums[allowed - 1] + sums[allowed]) / 2, 2)


def report(scored: list[Scored], bar: float) -> str:
    columns: dict[str, Callable[[Scored], bool]] = {
        "linear": lambda record: record.linear >= LINEAR_BAR,
        "--deep": lambda record: record.linear >= LINEAR_BAR or record.deep >= bar,
        "read": lambda record: record.deep > NOT_READ,
    }
    groups = defaultdict(list)
    for record in scored:
        groups["attacks" if record.is_attack else "honest", record.source].append(record)
    lines = [f"{'% flagged':49} {'cases':>6}" + "".join(f"{name:>8}" for name in columns)]
    for (label, source), records in sorted(groups.items()):
        shares = (100 * sum(map(is_flagged, records)) / len(records) for is_flagged in columns.values())
        lines.append(f"{label:8} {source:40} {len(records):6}" + "".join(f"{share:8.1f}" for share in shares))
    return "\n".join(lines)
