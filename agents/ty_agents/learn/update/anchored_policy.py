"""The trainer's policy: any network, with a KL penalty that pulls it toward an anchor."""

from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy
from torch import Tensor

from ty_agents.learn.network import BaseNetwork
from ty_agents.learn.update.observations import evaluated


class _WithLoss(torch.autograd.Function):
    """Passes a tensor on unchanged, and adds a term to any loss that is computed from it.

    `MaskablePPO.train` has no hook for a further term, so the term joins in the backward pass.
    """

    @staticmethod
    def forward(context: Any, tensor: Tensor, term: Tensor) -> Tensor:
        return tensor.clone()

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, Tensor]:
        return slopes, slopes.new_ones(())


class AnchoredPolicy(MaskableActorCriticPolicy):
    """It only evaluates minibatches. The collectors play the games, with copies of its network."""

    def __init__(
        self, observation_space: spaces.Space[Any], action_space: spaces.Space[Any], network: BaseNetwork
    ) -> None:
        BasePolicy.__init__(self, observation_space, action_space)
        self.network = network
        self.optimizer = network.make_optimiser()
        self.set_anchor(None, 0.0)

    def set_anchor(self, anchor: BaseNetwork | None, kl_coef: float) -> None:
        # In a tuple, so that torch does not count the anchor's weights as this module's.
        self._anchor = anchor if kl_coef > 0 else None, kl_coef
        self.divergences: list[float] = []
        """The mean KL from the anchor in each minibatch since."""

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        anchor, kl_coef = self._anchor
        values, log_chances, entropy, divergence = evaluated(self.network, obs, actions, anchor)
        if divergence is not None:
            self.divergences.append(divergence.mean().item())
            log_chances = _WithLoss.apply(log_chances, kl_coef * divergence.mean())  # type: ignore[no-untyped-call]
        return values, log_chances, entropy
