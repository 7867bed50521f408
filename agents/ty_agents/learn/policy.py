"""The action-scoring network as a policy for sb3-contrib's MaskablePPO."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.distributions import MaskableCategoricalDistribution, MaskableDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from ty_agents.bots.files import GROUPS, MASKED
from ty_agents.learn.buffer import positions_in
from ty_agents.learn.model.optimiser import Soap
from ty_agents.learn.model.settings import NetworkShape
from ty_agents.learn.network import Architecture, Network, with_all_features
from ty_agents.learn.positions import Positions
from ty_agents.learn.update.observations import Observations, evaluated
from ty_env.layout import BASE_FEATURES, FEATURES

_SHAPE = (*NetworkShape.model_fields, "features")
_ACTION_WEIGHT = "network.scorers.0.action.weight"


def _check(space: spaces.Space[Any]) -> None:
    parts = space.spaces if isinstance(space, spaces.Dict) else {}
    if any(group not in parts or (parts[group].shape or [0])[-1] != len(FEATURES[group]) for group in GROUPS):
        raise ValueError(
            "ScoringPolicy needs an env with action_features=True and a layout with every feature"
        )


def _new_network(shape: dict[str, Any]) -> Network:
    """Unless `shape` lists its features it reads them all, and the packs' start with weights of zero."""
    if unknown := shape.keys() - _SHAPE:
        raise ValueError(
            f"{', '.join(sorted(unknown))}: not supported by ScoringPolicy, whose policy_kwargs are "
            f"{', '.join(_SHAPE)}, optimizer_class and optimizer_kwargs"
        )
    network = Network(Architecture(**shape), int(torch.randint(2**31, ())))
    if "features" in shape:
        return network
    architecture, weights = with_all_features(network.architecture, network.weights())
    return Network(architecture).load(weights)


def _on_cpu(array: Any) -> Any:
    return array.detach().cpu().numpy() if isinstance(array, Tensor) else array


class ScoringPolicy(MaskableActorCriticPolicy):
    """A policy for MaskablePPO that scores each legal action from its row of features.

    Give its keywords in `policy_kwargs`. `rollout_buffer_class=LegalRowsBuffer` saves memory and time.

    Args:
        observation_space: That of an env with `action_features=True`.
        action_space: The env's.
        lr_schedule: The learning rate, as a function of the share of training that remains.
        network: A network to train, in place of a new one. It excludes the five keywords below.
        width: The size of the hidden layers, a multiple of 8. By default 64.
        attention: Let the units attend to each other. Off by default.
        per_side: Give each side weights of its own. Off by default.
        shaping: The weight of the shaping potential in the value. By default 1.
        features: The names of the features to read, by group. By default, all of them.
        optimizer_class: By default SOAP.
        optimizer_kwargs: Further arguments for the optimiser.
        **unsupported: The keywords of SB3's own policies, such as `net_arch`, are refused.

    Raises:
        ValueError: The env has no action features, or a keyword is wrong or not supported.
    """

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        network: Network | None = None,
        *,
        width: int | None = None,
        attention: bool | None = None,
        per_side: bool | None = None,
        shaping: float | None = None,
        features: Mapping[str, Sequence[str]] | None = None,
        optimizer_class: type[torch.optim.Optimizer] = Soap,
        optimizer_kwargs: dict[str, Any] | None = None,
        **unsupported: Any,
    ) -> None:
        given = {"width": width, "attention": attention, "per_side": per_side, "shaping": shaping}
        shape = {key: v for key, v in (given | {"features": features}).items() if v is not None} | unsupported
        _check(observation_space)
        if network and shape:
            raise ValueError(f"give ScoringPolicy a network or its shape ({', '.join(shape)}), not both")
        BasePolicy.__init__(
            self,
            observation_space,
            action_space,
            optimizer_class=optimizer_class,
            optimizer_kwargs=optimizer_kwargs,
        )
        self.network = network or _new_network(shape)
        self._build(lr_schedule)

    def _build(self, lr_schedule: Schedule) -> None:
        settings = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.network.parameters(), **settings)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        names = "observation_space", "action_space", "optimizer_class", "optimizer_kwargs"
        settings = {name: getattr(self, name) for name in names}
        shape = self.network.architecture.model_dump(include=set(_SHAPE))
        return settings | shape | {"lr_schedule": self._dummy_schedule}

    def load_state_dict(
        self, state_dict: Mapping[str, Any], strict: bool = True, assign: bool = False
    ) -> Any:
        """A model saved by ty-env 0.1 reads only the base rules' features, and keeps that shape."""
        architecture, base = self.network.architecture, {group: BASE_FEATURES[group] for group in GROUPS}
        saved, own = state_dict.get(_ACTION_WEIGHT), len(architecture.features["actions"])
        if saved is not None and saved.shape[1] == len(base["actions"]) != own:
            self.network = Network(architecture.model_copy(update={"features": base})).to(self.device)
            self._build(lambda _: self.optimizer.param_groups[0]["lr"])
        return super().load_state_dict(state_dict, strict, assign)

    def extract_features(self, *arguments: Any, **settings: Any) -> NoReturn:
        raise NotImplementedError(
            "features extractors and latent vectors are not supported by ScoringPolicy; "
            "use get_distribution and predict_values, or its `network`"
        )

    make_features_extractor = _build_mlp_extractor = _get_action_dist_from_latent = extract_features

    def _judge(self, obs: Any, action_masks: Any) -> tuple[MaskableDistribution, Tensor]:
        masks = _on_cpu(action_masks)
        positions = positions_in({part: _on_cpu(obs[part]) for part in GROUPS}, masks)
        logits, values, *_ = self.network.score(positions)
        legal = torch.as_tensor(np.reshape(masks, (positions.size, -1)) != 0, device=logits.device)
        spread = logits.new_full(legal.shape, MASKED).masked_scatter(legal, logits)
        return MaskableCategoricalDistribution(legal.shape[1]).proba_distribution(spread), values[:, None]

    def get_distribution(self, obs: Any, action_masks: Any = None) -> MaskableDistribution:
        return self._judge(obs, action_masks)[0]

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        distribution, values = self._judge(obs, action_masks)
        actions = distribution.get_actions(deterministic)
        return actions, values, distribution.log_prob(actions)

    def predict_values(self, obs: Any) -> Tensor:
        globals_, units, rows = (_on_cpu(obs[part]) for part in GROUPS)
        positions = Positions.unpadded(globals_, units, rows[:, 0], np.ones(len(rows), np.int64))
        return self.network.score(positions)[1][:, None]

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor | None]:
        """`actions` are ids, or with a `LegalRowsBuffer`'s `Observations`, places among the legal actions."""
        if not isinstance(obs, Observations):
            distribution, values = self._judge(obs, action_masks)
            return values, distribution.log_prob(actions), distribution.entropy()
        return evaluated(self.network, obs, actions)[:3]
