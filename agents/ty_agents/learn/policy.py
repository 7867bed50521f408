"""The action-scoring network as a policy for sb3-contrib's MaskablePPO."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from ty_agents.bots.files import GROUPS
from ty_agents.learn.buffer import positions_in
from ty_agents.learn.choosing import choose
from ty_agents.learn.network import Architecture, Network
from ty_agents.learn.optimiser import Soap
from ty_agents.learn.rollouts import Samples
from ty_env.layout import FEATURES


def _check(space: spaces.Space[Any]) -> None:
    parts = space.spaces if isinstance(space, spaces.Dict) else {}
    if any(group not in parts or (parts[group].shape or [0])[-1] != len(FEATURES[group]) for group in GROUPS):
        raise ValueError("ScoringPolicy needs an env with action_features=True and today's features")


class ScoringPolicy(MaskableActorCriticPolicy):
    """It goes with `rollout_buffer_class=LegalRowsBuffer`. Other keywords are those of a recipe's network."""

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        network: Network | None = None,
        **shape: Any,
    ) -> None:
        _check(observation_space)
        BasePolicy.__init__(self, observation_space, action_space)
        seed = 0 if network else int(torch.randint(2**31, ()))
        self.network = network or Network(Architecture(**shape), seed)
        self.optimizer = Soap(self.network.parameters(), lr_schedule(1))
        self._random = np.random.default_rng(seed)
        self._anchor: tuple[Network, float] | None = None
        self._entropy = 1.0
        self.measures: list[tuple[float, float]] = []
        """The entropy and the divergence from the anchor in each minibatch since `regularise`."""

    def regularise(self, entropy: float, anchor: Network | None, pull: float) -> None:
        """Have `evaluate_actions` give, as its entropy, a weighted entropy less the pull to the anchor."""
        self._entropy, self.measures = entropy, []
        self._anchor = (anchor, pull) if anchor is not None and pull > 0 else None

    def forward(  # type: ignore[override]
        self, obs: dict[str, Tensor], deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        positions = positions_in({part: tensor.cpu() for part, tensor in obs.items()}, action_masks)
        logits, values, runs = self.network.score(positions)
        places = choose(logits.detach().cpu().numpy(), positions.row_counts, 1 - deterministic, self._random)
        ids = np.nonzero(np.reshape(action_masks, (positions.size, -1)))[1][places]
        return torch.as_tensor(ids, device=self.device), values[:, None], runs.log_softmax(logits)[places]

    def _predict(self, observation: Any, deterministic: bool = False, action_masks: Any = None) -> Tensor:
        return self.forward(observation, deterministic, action_masks)[0]

    def predict_values(self, obs: Any) -> Tensor:
        return self.forward(obs, True, np.ones((len(obs["globals"]), 1), np.bool_))[1]

    def evaluate_actions(  # type: ignore[override]
        self, obs: Samples, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        """`actions` are places among each position's rows."""
        logits, values, runs = self.network.score(obs.positions)
        log_odds = torch.as_tensor(obs.log_odds, device=logits.device)
        log_kept = runs.log_softmax(logits - log_odds)
        # A kept row stands for 1 / odds rows like it.
        shares, log_chances = log_kept.exp(), log_kept + log_odds
        entropy = -runs.sum(shares * log_chances)
        bonus, divergence = self._entropy * entropy, torch.zeros(1)
        if self._anchor is not None:
            anchor, pull = self._anchor
            with torch.no_grad():
                log_anchored = runs.log_softmax(anchor.score(obs.positions)[0] - log_odds)
            divergence = runs.sum(shares * (log_kept - log_anchored))
            bonus = bonus - pull * divergence
        self.measures = [*self.measures[-255:], (entropy.mean().item(), divergence.mean().item())]
        return values, log_kept[runs.starts + actions], bonus
