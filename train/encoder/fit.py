"""Trains the adapter."""

import math
import random
import sys
import time

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from cases import SUBJECTS
from network import BATCH, Network, in_batches

RATE = 1.5e-3
WARM_UP = 0.08
# Each piece is left out with this chance, so that no single word decides.
PIECE_DROPOUT = 0.06
# The labels are a model's, and some are wrong. Aiming just short of certainty keeps those from weighing too much.
DOUBT = 0.02

Example = tuple[list[int], dict[int, bool]]


def fit(network: Network, labels: dict[str, dict[int, bool]], passes: int, draw: random.Random) -> None:
    examples = [(network.windows(text)[0], label) for text, label in sorted(labels.items())]
    steps = passes * math.ceil(len(examples) / BATCH)
    trained = list(network.adapter().values())
    optimizer = torch.optim.AdamW(trained, lr=RATE, weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * steps), (steps - step) / ((1 - WARM_UP) * steps))
    )
    for number in range(1, passes + 1):
        losses = []
        for batch in _shuffled_batches(examples, draw):
            loss = _loss(network, batch, draw)
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(trained, 1.0)
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        mean = sum(losses) / len(losses)
        print(
            f"pass {number}: {len(examples)} sentences, loss {mean:.3f}, {time.process_time():.0f} s", file=sys.stderr
        )


def _shuffled_batches(examples: list[Example], draw: random.Random) -> list[list[Example]]:
    """Sentences of nearly one length share a batch, so that little of it is padding."""
    batches = list(in_batches(sorted(examples, key=lambda example: len(example[0]) * draw.uniform(0.88, 1.12))))
    draw.shuffle(batches)
    return batches


def _loss(network: Network, batch: list[Example], draw: random.Random) -> torch.Tensor:
    subjects = range(len(SUBJECTS))
    is_attack = torch.tensor([[label.get(subject, False) for subject in subjects] for _, label in batch])
    is_labelled = torch.tensor([[subject in label for subject in subjects] for _, label in batch])
    odds = network([[piece for piece in pieces if draw.random() > PIECE_DROPOUT] for pieces, _ in batch])
    losses = binary_cross_entropy_with_logits(odds, torch.where(is_attack, 1 - DOUBT, DOUBT), reduction="none")
    # A sentence counts once, however many subjects have it.
    return ((losses * is_labelled).sum(1) / is_labelled.sum(1)).mean()
