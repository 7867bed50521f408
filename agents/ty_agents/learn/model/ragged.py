"""Sums, spreads and softmaxes over runs of rows, where each run belongs to one position."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from ty_agents.learn.positions import Ints, offsets_of


class Runs:
    def __init__(self, counts: Ints, device: torch.device) -> None:
        self.counts = torch.as_tensor(counts, device=device)
        self.starts = torch.as_tensor(offsets_of(counts)[:-1], device=device)
        self.owners = torch.as_tensor(np.repeat(np.arange(len(counts)), counts), device=device)

    def sum(self, rows: Tensor) -> Tensor:
        """One row for each run."""
        if rows.dim() == 1:
            return rows.new_zeros(len(self.counts)).index_add(0, self.owners, rows)
        return _Sum.apply(rows, self) if rows.requires_grad else _summed(rows, self)  # type: ignore[no-untyped-call]

    def spread(self, rows: Tensor) -> Tensor:
        """Each run's row, once for each of its members."""
        if rows.dim() == 1 or not rows.requires_grad:
            return rows.index_select(0, self.owners)
        return _Spread.apply(rows, self)  # type: ignore[no-untyped-call, no-any-return]

    def log_sum_exp(self, logits: Tensor) -> Tensor:
        tops = logits.new_full((len(self.counts),), -torch.inf)
        tops = tops.scatter_reduce(0, self.owners, logits.detach(), "amax")
        return tops + self.sum((logits - self.spread(tops)).exp()).log()

    def log_softmax(self, logits: Tensor) -> Tensor:
        return logits - self.spread(self.log_sum_exp(logits))


def _summed(rows: Tensor, runs: Runs) -> Tensor:
    """On a CPU, `embedding_bag` does this several times as fast as `index_add`."""
    places = torch.arange(len(rows), device=rows.device)
    return functional.embedding_bag(places, rows.detach().contiguous(), runs.starts, mode="sum")


class _Sum(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, runs: Runs) -> Tensor:
        context.runs = runs
        return _summed(rows, runs)

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None]:
        return slopes.contiguous().index_select(0, context.runs.owners), None


class _Spread(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Tensor, runs: Runs) -> Tensor:
        context.runs = runs
        return rows.index_select(0, runs.owners)

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None]:
        return _summed(slopes, context.runs), None
