"""A user's own MaskablePPO as an agent, and as a run folder that holds no pickle."""

import copy
import os
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from safetensors.numpy import save
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv, unwrap_vec_normalize
from torch import Tensor, nn

from ty_agents.bots import Bot
from ty_agents.bots.files import POLICY, Card
from ty_agents.export.graphs import packed, traced, versions
from ty_agents.learn.folder import check_vacant, write_record
from ty_agents.learn.policy import ScoringPolicy
from ty_agents.learn.shipping import as_model
from ty_env.files import write_atomically
from ty_env.layout import layout_for
from ty_env.observing import FORMS, shapes
from ty_env.terms import SIDES

FLAT = "observation"
MASKED = -1e9


class Trained(Bot):
    """The model as it was when `from_sb3` was called."""

    def __init__(self, model: bytes, weights: dict[str, Any]) -> None:
        super().__init__(model, "sb3")
        self._weights = weights

    def save(self, folder: str | os.PathLike[str]) -> None:
        target = Path(folder)
        check_vacant(target, "choose another")
        write_atomically(target / POLICY, self.model)
        write_atomically(target / "weights.safetensors", save(self._weights))
        write_record(target, versions=self.card.versions, training=self.card.training)


class _Stock(nn.Module):
    """One observation and its mask in; logits and a value out, with any `VecNormalize` included."""

    def __init__(self, policy: Any, parts: list[str], normaliser: Any) -> None:
        super().__init__()
        self.policy, self.parts, self.scales, self.clip = policy, parts, {}, 0.0
        if normaliser is not None and normaliser.norm_obs:
            found, self.clip = normaliser.obs_rms, float(normaliser.clip_obs)
            for part, moments in (found if isinstance(found, dict) else {FLAT: found}).items():
                spread = np.sqrt(moments.var + normaliser.epsilon)
                self.scales[part] = torch.tensor(moments.mean).float(), torch.tensor(spread).float()

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor]:
        seen = {part: tensor[None] for part, tensor in zip(self.parts, inputs, strict=False)}
        for part, (mean, spread) in self.scales.items():
            seen[part] = ((seen[part] - mean) / spread).clamp(-self.clip, self.clip)
        policy = self.policy
        features = policy.extract_features(seen.get(FLAT, seen))
        acting, judging = (features, features) if policy.share_features_extractor else features
        logits = policy.action_net(policy.mlp_extractor.forward_actor(acting))[0]
        value = policy.value_net(policy.mlp_extractor.forward_critic(judging))[0]
        return torch.where(inputs[-1].float() > 0, logits, MASKED), value


def from_sb3(model: Any, env: Any = None) -> Trained:
    """`env` is the one that it trained in, vectorised or not; by default the model's own."""
    policy, env = getattr(model, "policy", None), model.get_env() if env is None else env
    if not isinstance(policy, MaskableActorCriticPolicy):
        raise ValueError("from_sb3 takes a MaskablePPO model of sb3-contrib")
    layout, delegate = _attribute(env, "layout"), tuple(_attribute(env, "delegate"))
    training = {"algorithm": type(model).__name__, "steps": int(model.num_timesteps), "seed": model.seed}
    training["side"] = _side(env)
    weights = {name: tensor.cpu().numpy().copy(order="C") for name, tensor in policy.state_dict().items()}
    normaliser = unwrap_vec_normalize(env) or model.get_vec_normalize_env()
    if isinstance(policy, ScoringPolicy):
        if normaliser is not None and normaliser.norm_obs:
            raise ValueError("ScoringPolicy reads the features as they are; train it without norm_obs")
        network = policy.network
        return Trained(as_model(network.architecture, network.weights(), 0.0, delegate, training), weights)
    space = policy.observation_space
    parts = dict(space.spaces) if isinstance(space, spaces.Dict) else {FLAT: space}
    sizes = {name: tuple(part.shape or ()) for name, part in parts.items()}
    card = Card(
        kind="observation",
        features=layout["features"],
        layout=layout,
        delegate=delegate,
        versions=versions(),
        training=training,
        **_form(sizes, layout),
    )
    examples = {name: torch.zeros(size) for name, size in sizes.items()}
    examples["action_mask"] = torch.ones(layout["actions"], dtype=torch.int8)
    stock = _Stock(_detached(policy), list(parts), normaliser)
    return Trained(packed(traced(stock, examples, {}), card), weights)


def _detached(policy: Any) -> Any:
    """A copy on the CPU, without the last distribution, which may be in the middle of a gradient."""
    return copy.deepcopy(policy, {id(policy.action_dist): None, id(policy.optimizer): None}).cpu()


def _attribute(env: Any, name: str) -> Any:
    try:
        return env.get_attr(name)[0] if isinstance(env, VecEnv) else getattr(env.unwrapped, name)
    except (AttributeError, OSError, EOFError) as error:
        raise ValueError(
            "from_sb3 needs the ty-env environment that the model trained in, still open"
        ) from error


def _side(env: Any) -> str:
    seats = env.get_attr("_sides") if isinstance(env, VecEnv) else [env.unwrapped._sides]
    sides = {SIDES[side] for each in seats for side in each}
    return sides.pop() if len(sides) == 1 else "both"


def _form(sizes: dict[str, tuple[int, ...]], layout: dict[str, Any]) -> dict[str, Any]:
    for form in FORMS:
        for action_features in (False, True):
            parts = shapes(layout_for([], layout), form, action_features)
            flat = {FLAT: (sum(int(np.prod(shape)) for shape in parts.values()),)}
            if sizes == (flat if form == "flat" else parts):
                return {"observation": form, "action_features": action_features}
    raise ValueError(
        f"the model's observations, {sizes}, are not this env's own; "
        "pass the env that it trained in, with no wrapper that changes them other than VecNormalize"
    )
