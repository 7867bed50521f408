"""Adam in the eigenbasis of each weight matrix's gradients, after SOAP (Vyas and others, 2024).

The features are correlated and differ in scale, which plain Adam copes with slowly. The matrices are so small
that the rotations cost little beside a minibatch.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM, MEMORY, REFRESH = 0.9, 0.99, 20


class Soap(torch.optim.Optimizer):
    def __init__(self, params: Iterable[Tensor], lr: float = 2e-3) -> None:
        super().__init__(params, {"lr": lr})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weight in group["params"]:
                if weight.grad is not None:
                    weight.sub_(_direction(weight.grad, self.state[weight]), alpha=group["lr"])


def _direction(slope: Tensor, state: dict[str, Tensor]) -> Tensor:
    if not state:
        state.update(step=torch.zeros(()), mean=torch.zeros_like(slope), square=torch.zeros_like(slope))
    steps = int(state["step"].add_(1))
    mean, square = state["mean"].lerp_(slope, 1 - MOMENTUM), state["square"]
    if slope.dim() == 2:
        left, right = _bases(slope, state, steps)
        slope, mean = left.T @ slope @ right, left.T @ mean @ right
    square.lerp_(slope * slope, 1 - MEMORY)
    direction = mean / (square.sqrt() + 1e-8)
    if slope.dim() == 2:
        direction = left @ direction @ right.T
    return direction.mul_((1 - MEMORY**steps) ** 0.5 / (1 - MOMENTUM**steps))


def _bases(slope: Tensor, state: dict[str, Tensor], steps: int) -> tuple[Tensor, Tensor]:
    for name, side in (("left", slope), ("right", slope.T)):
        spread = state.setdefault(f"{name}_spread", side.new_zeros(len(side), len(side)))
        spread.addmm_(side, side.T, beta=MEMORY, alpha=1 - MEMORY)
        if steps < 5 or steps % REFRESH == 0:
            # In 32 bits the solver can fail on the many zero eigenvalues of unused features.
            fresh = torch.linalg.eigh(spread.double()).eigenvectors.to(side.dtype).contiguous()
            if name in state:
                overlap = (fresh.T @ state[name]).square()
                square = state["square"]
                square.copy_(overlap @ square if name == "left" else square @ overlap.T)
            state[name] = fresh
    return state["left"], state["right"]
