"""Updating a network: by MaskablePPO's own `train`, or toward a teacher's choices."""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import FloatSchedule
from torch.nn import functional

from ty_agents.learn.collect.matches import NotFinite, assess
from ty_agents.learn.collect.rollouts import Rollout
from ty_agents.learn.network import BaseNetwork, Weights
from ty_agents.learn.positions import Positions
from ty_agents.learn.recipe import Stage, scheduled_value
from ty_agents.learn.update.anchored_policy import AnchoredPolicy
from ty_agents.learn.update.minibatches import CollectedBuffer

VALUE_WEIGHT = 2.0
_MOST_ROWS = 1 << 15
_REPORTED = ("value_loss", "approx_kl", "clip_fraction", "explained_variance", "kl_to_anchor")


class Learner(MaskablePPO):
    """MaskablePPO with no env of its own: `update` takes the place of `learn`, and is given the rollouts.

    Collectors play the games, since self-play puts two streams of rewards in one game. An action is the
    place of a row among a position's legal actions, so no mask is needed.
    """

    policy: AnchoredPolicy
    rollout_buffer: CollectedBuffer  # type: ignore[assignment]

    def __init__(self, network: BaseNetwork, device: torch.device, random: np.random.Generator) -> None:
        self.network, self._random = network, random
        no_env: Any = None
        super().__init__(AnchoredPolicy, no_env, vf_coef=VALUE_WEIGHT, max_grad_norm=5.0, device=device)
        self.set_logger(Logger(None, []))

    def _setup_model(self) -> None:
        features = self.network.architecture.features
        rows = {group: spaces.Box(-np.inf, np.inf, (len(features[group]),)) for group in features}
        lists = {group: spaces.Sequence(rows[group], stack=True) for group in ("units", "actions")}
        self.observation_space = spaces.Dict({"globals": rows["globals"], **lists})
        self.action_space = spaces.Discrete(_MOST_ROWS)
        self.policy = AnchoredPolicy(self.observation_space, self.action_space, self.network.to(self.device))

    def update(
        self, rollouts: list[Rollout], stage: Stage, progress: float, anchor: BaseNetwork | None
    ) -> dict[str, float]:
        """Returns figures for the log. Raises NotFinite if the update leaves the network unusable."""
        if sum(len(rollout.usable) for rollout in rollouts) < 2:
            return {}
        backprop, rate = self.network.architecture.backprop, scheduled_value(stage.learning_rate, progress)
        self.rollout_buffer = CollectedBuffer(rollouts, backprop, self.device, self._random)
        self.lr_schedule, self.batch_size, self.n_epochs = FloatSchedule(rate), stage.minibatch, stage.epochs
        try:
            figures = (
                self._imitate(stage) if stage.kind == "clone" else self._improve(stage, progress, anchor)
            )
        except torch.linalg.LinAlgError as error:  # type: ignore[attr-defined]
            raise NotFinite("the gradients are NaN or infinite") from error
        finally:
            del self.rollout_buffer
        self._check_finite(rollouts[0].samples.positions, figures)
        return {name: figure for name, figure in figures.items() if np.isfinite(figure)} | {
            "learning_rate": rate
        }

    def train(self) -> None:
        super().train()
        self.logger.record("train/kl_to_anchor", np.mean(self.policy.divergences or [0.0]))

    def _improve(self, stage: Stage, progress: float, anchor: BaseNetwork | None) -> dict[str, float]:
        self.clip_range, self.ent_coef = FloatSchedule(stage.clip), scheduled_value(stage.entropy, progress)
        self.policy.set_anchor(anchor, scheduled_value(stage.pull, progress))
        self.train()
        logged = self.logger.name_to_value
        figures = {name: float(logged[f"train/{name}"]) for name in _REPORTED}
        return figures | {"entropy": -float(logged["train/entropy_loss"])}

    def _imitate(self, stage: Stage) -> dict[str, float]:
        policy, figures = self.policy, []
        policy.set_anchor(None, 0.0)
        self._update_learning_rate(policy.optimizer)
        for _ in range(stage.epochs):
            for batch in self.rollout_buffer.get(stage.minibatch):
                values, log_chances, entropy = policy.evaluate_actions(batch.observations, batch.actions)
                imitation, value = -log_chances.mean(), functional.mse_loss(values, batch.returns)
                policy.optimizer.zero_grad()
                (imitation + self.vf_coef * value).backward()  # type: ignore[no-untyped-call]
                torch.nn.utils.clip_grad_norm_(policy.parameters(), self.max_grad_norm)
                policy.optimizer.step()
                figures.append((imitation.item(), value.item(), entropy.mean().item(), 0.0))
        names = "imitation_loss", "value_loss", "entropy", "kl_to_anchor"
        return dict(zip(names, np.mean(figures, axis=0).tolist(), strict=True))

    def _check_finite(self, positions: Positions, figures: dict[str, float]) -> None:
        if not all(np.isfinite(figure) for name, figure in figures.items() if name.endswith("_loss")):
            raise NotFinite("the loss is NaN or infinite")
        if not all(weight.isfinite().all() for weight in self.network.parameters()):
            raise NotFinite("the weights are NaN or infinite")
        if not all(np.isfinite(array).all() for array in self.moments().values()):
            raise NotFinite("the gradients are NaN or infinite")
        # Weights that are finite can still be so large that the outputs overflow.
        assess(self.network, positions.take(np.arange(0, positions.size, -(-positions.size // 256))))

    def moments(self) -> Weights:
        """The optimiser's state."""
        return {
            f"{place}.{name}": torch.as_tensor(value).cpu().numpy()
            for place, state in self.policy.optimizer.state_dict()["state"].items()
            for name, value in state.items()
            if value is not None
        }

    def restore(self, moments: Weights) -> None:
        saved: dict[str, Any] = self.policy.optimizer.state_dict() | {"state": {}}
        for key, array in moments.items():
            place, name = key.split(".")
            saved["state"].setdefault(int(place), {})[name] = torch.tensor(array)
        self.policy.optimizer.load_state_dict(saved)
