"""Updating the network: by MaskablePPO's own `train`, or toward a teacher's choices."""

from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import FloatSchedule
from torch.nn import functional

from ty_agents.learn.buffer import LegalRowsBuffer
from ty_agents.learn.collect.matches import NotFinite, assess
from ty_agents.learn.collect.rollouts import Rollout, Samples
from ty_agents.learn.network import Network, Weights
from ty_agents.learn.policy import ScoringPolicy
from ty_agents.learn.positions import offsets_of
from ty_agents.learn.recipe import Stage, scheduled_value
from ty_agents.learn.vec_env import BatchVecEnv

VALUE_WEIGHT = 2.0
_REPORTED = ("value_loss", "approx_kl", "clip_fraction", "explained_variance")


class Learner:
    def __init__(self, network: Network, device: torch.device, random: np.random.Generator) -> None:
        # Collectors play the games, so this env only tells MaskablePPO the kinds of its spaces.
        self.model = MaskablePPO(
            ScoringPolicy,
            BatchVecEnv(games=1, seed=0, action_features=True),
            n_steps=1,
            ent_coef=1.0,
            vf_coef=VALUE_WEIGHT,
            max_grad_norm=5.0,
            rollout_buffer_class=LegalRowsBuffer,
            policy_kwargs={"network": network},
            device=device,
        )
        self.model.set_logger(Logger(None, []))
        policy, buffer = self.model.policy, self.model.rollout_buffer
        assert isinstance(policy, ScoringPolicy)
        assert isinstance(buffer, LegalRowsBuffer)
        self.network, self._policy, self._buffer = network, policy, buffer
        buffer.random = random

    def update(
        self, rollouts: list[Rollout], stage: Stage, progress: float, anchor: Network | None
    ) -> dict[str, float]:
        """Returns figures for the log. Raises NotFinite if the update leaves the network unusable."""
        starts = offsets_of(np.array([rollout.samples.positions.size for rollout in rollouts]))
        usable = np.concatenate([each.usable + start for each, start in zip(rollouts, starts, strict=False)])
        if len(usable) < 2:
            return {}
        self._buffer.hold(Samples.joined([rollout.samples for rollout in rollouts]), usable)
        rate = scheduled_value(stage.learning_rate, progress)
        try:
            if stage.kind == "clone":
                figures = self._imitate(stage, rate)
            else:
                figures = self._improve(stage, rate, progress, anchor)
        except torch.linalg.LinAlgError as error:  # type: ignore[attr-defined]
            raise NotFinite("the gradients are NaN or infinite") from error
        self._buffer.reset()
        self._check_finite(rollouts[0].samples, figures)
        entropy, divergence = np.mean(self._policy.measures, axis=0).tolist()
        figures |= {"entropy": entropy, "kl_to_anchor": divergence, "learning_rate": rate}
        return {name: figure for name, figure in figures.items() if np.isfinite(figure)}

    def _check_finite(self, samples: Samples, figures: dict[str, float]) -> None:
        if not all(np.isfinite(figure) for name, figure in figures.items() if name.endswith("_loss")):
            raise NotFinite("the loss is NaN or infinite")
        if not all(weight.isfinite().all() for weight in self.network.parameters()):
            raise NotFinite("the weights are NaN or infinite")
        if not all(np.isfinite(array).all() for array in self.moments().values()):
            raise NotFinite("the gradients are NaN or infinite")
        # Weights that are finite can still be so large that the outputs overflow.
        size = samples.positions.size
        assess(self.network, samples.positions.take(np.arange(0, size, -(-size // 256))))

    def _improve(
        self, stage: Stage, rate: float, progress: float, anchor: Network | None
    ) -> dict[str, float]:
        model = self.model
        model.lr_schedule, model.clip_range = FloatSchedule(rate), FloatSchedule(stage.clip)
        model.batch_size, model.n_epochs = stage.minibatch, stage.epochs
        self._policy.regularise(
            scheduled_value(stage.entropy, progress), anchor, scheduled_value(stage.pull, progress)
        )
        model.train()
        return {name: float(model.logger.name_to_value[f"train/{name}"]) for name in _REPORTED}

    def _imitate(self, stage: Stage, rate: float) -> dict[str, float]:
        policy, losses = self._policy, []
        policy.regularise(0.0, None, 0.0)
        policy.optimizer.param_groups[0]["lr"] = rate
        for _ in range(stage.epochs):
            for batch in self._buffer.get(stage.minibatch):
                values, log_chances, _bonus = policy.evaluate_actions(batch.observations, batch.actions)
                imitation, value = -log_chances.mean(), functional.mse_loss(values, batch.returns)
                policy.optimizer.zero_grad()
                (imitation + VALUE_WEIGHT * value).backward()  # type: ignore[no-untyped-call]
                torch.nn.utils.clip_grad_norm_(policy.parameters(), self.model.max_grad_norm)
                policy.optimizer.step()
                losses.append((imitation.item(), value.item()))
        return dict(zip(("imitation_loss", "value_loss"), np.mean(losses, axis=0).tolist(), strict=True))

    def moments(self) -> Weights:
        """The optimiser's state."""
        state = self._policy.optimizer.state_dict()["state"]
        return {
            f"{place}.{name}": state[place][name].cpu().numpy() for place in state for name in state[place]
        }

    def restore(self, moments: Weights) -> None:
        saved: dict[str, Any] = self._policy.optimizer.state_dict() | {"state": {}}
        for key, array in moments.items():
            place, name = key.split(".")
            saved["state"].setdefault(int(place), {})[name] = torch.tensor(array)
        self._policy.optimizer.load_state_dict(saved)
