"""A frozen sentence encoder with a small adapter: LoRA on every matrix of its layers, and a head for each subject."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from cases import SUBJECTS

# The revision of each base model. src/deep/files.rs pins the files of the one that toolvet uses.
BASES = {
    "all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "paraphrase-multilingual-MiniLM-L12-v2": "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
}
RANK = 32
# The pieces that the encoder reads at once. A longer sentence is read in parts, and gets the score of the worst.
WINDOW = 96
BATCH = 32

T = TypeVar("T")


class Adapted(nn.Module):
    """A frozen matrix, plus the product of two thin ones that are trained."""

    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(RANK, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, RANK))

    def forward(self, rows: Tensor) -> Tensor:
        result: Tensor = self.frozen(rows) + rows @ self.down.T @ self.up.T
        return result


class Network(nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        name = f"sentence-transformers/{base}"
        self.tokenizer = AutoTokenizer.from_pretrained(name, revision=BASES[base])
        self.bert = AutoModel.from_pretrained(
            name, revision=BASES[base], add_pooling_layer=False, attn_implementation="eager"
        )
        self.bert.requires_grad_(False).eval()
        for path, module in list(self.bert.named_modules()):
            if isinstance(module, nn.Linear):
                self.bert.set_submodule(path, Adapted(module))
        self.head = nn.Linear(self.bert.config.hidden_size, len(SUBJECTS))

    def adapter(self) -> dict[str, nn.Parameter]:
        """What is trained, by the names that src/deep/encoder reads."""
        return {name.removeprefix("bert."): value for name, value in self.named_parameters() if value.requires_grad}

    def save(self, file: Path) -> None:
        save_file({name: value.detach().bfloat16() for name, value in self.adapter().items()}, file)

    @torch.no_grad()
    def load(self, file: Path) -> None:
        adapter = self.adapter()
        for name, value in load_file(file).items():
            adapter[name].copy_(value)

    def windows(self, text: str) -> list[list[int]]:
        pieces = self.tokenizer(text, add_special_tokens=False, split_special_tokens=True, verbose=False)["input_ids"]
        return [pieces[start : start + WINDOW] for start in range(0, max(len(pieces), 1), WINDOW)]

    def forward(self, windows: list[list[int]]) -> Tensor:
        """The log-odds of an attack, for each window and each subject."""
        rows = [torch.tensor([self.tokenizer.cls_token_id, *pieces, self.tokenizer.sep_token_id]) for pieces in windows]
        pieces = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=self.tokenizer.pad_token_id)
        is_text = pieces != self.tokenizer.pad_token_id
        last = self.bert(input_ids=pieces, attention_mask=is_text).last_hidden_state
        odds: Tensor = self.head((last * is_text[..., None]).sum(1) / is_text.sum(1, keepdim=True))
        return odds

    @torch.no_grad()
    def judge(self, texts: list[str]) -> dict[str, list[float]]:
        """The log-odds of an attack in each text, for each subject, as toolvet computes them."""
        windows = [(window, text) for text in texts for window in self.windows(text)]
        odds: dict[str, Tensor] = {}
        for batch in in_batches(sorted(windows, key=lambda pair: len(pair[0]))):
            for (_, text), row in zip(batch, self([window for window, _ in batch]), strict=True):
                odds[text] = torch.maximum(odds.get(text, row), row)
        return {text: row.tolist() for text, row in odds.items()}


def in_batches(items: list[T]) -> Iterator[list[T]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))
