"""A user's own MaskablePPO as an agent, and as a run folder that holds no pickle."""

import copy
from typing import Any

import numpy as np
import onnx
import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv, unwrap_vec_normalize
from torch import Tensor, nn

from ty_agents.bots.files import MASKED, BotMetadata
from ty_agents.export.graphs import bot_bytes, export_failure, trace_graph, versions
from ty_agents.learn.from_torch import ConvertedBot
from ty_agents.learn.network import with_all_features
from ty_agents.learn.onnx_export import as_model
from ty_agents.learn.policy import ScoringPolicy
from ty_agents.learn.sb3.borrowed_env import is_ours, layers, vectorised
from ty_agents.learn.sb3.export_check import MASKS, check_export
from ty_env.layout import layout_for
from ty_env.observations import FORMS, shapes
from ty_env.terms import SIDES

FLAT = "observation"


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


def from_sb3(model: Any, env: Any = None) -> ConvertedBot:
    """Turn a MaskablePPO model into an agent, checked by playing the model and comparing every decision.

    Args:
        model: A `MaskablePPO` of sb3-contrib.
        env: The one that it trained in, vectorised or not, with its wrappers. By default the model's own.

    Returns:
        A `Bot` with the model's present weights. Its `save(folder)` writes a run folder.

    Raises:
        ValueError: The agent would not play like the model. The message gives the likely cause.
    """
    policy = getattr(model, "policy", None)
    if not isinstance(policy, MaskableActorCriticPolicy):
        raise ValueError("from_sb3 takes a MaskablePPO model of sb3-contrib")
    envs = _envs(model, env)
    layout, delegate = envs[0].get_attr("layout", 0)[0], tuple(envs[0].get_attr("delegate", 0)[0])
    if policy.action_space != spaces.Discrete(layout["actions"]):
        raise ValueError(
            f"the model's actions, {policy.action_space}, are not this env's own {layout['actions']} ids: "
            f"it trained in another env, or {MASKS}"
        )
    space = policy.observation_space
    parts = dict(space.spaces) if isinstance(space, spaces.Dict) else {FLAT: space}
    sizes = {name: tuple(part.shape or ()) for name, part in parts.items()}
    form, action_features = _form(sizes, layout)
    training = {"algorithm": type(model).__name__, "steps": int(model.num_timesteps), "seed": model.seed}
    training["side"] = _side(envs[-1])
    normaliser = unwrap_vec_normalize(envs[0]) or model.get_vec_normalize_env()
    if isinstance(policy, ScoringPolicy):
        if normaliser is not None and normaliser.norm_obs:
            raise ValueError("ScoringPolicy reads the features as they are; train it without norm_obs")
        network = with_all_features(policy.network.architecture, policy.network.weights())
        exported = as_model(*network, 0.0, delegate, training)
    else:
        metadata = BotMetadata(
            kind="observation",
            features=layout["features"],
            layout=layout,
            observation=form,
            action_features=action_features,
            delegate=delegate,
            versions=versions(),
            training=training,
        )
        exported = bot_bytes(_stock_graph(policy, sizes, normaliser), metadata)
    bot = ConvertedBot(exported, "sb3", policy)
    seen = {"form": form, "layout": layout, "action_features": action_features}
    for each in envs:
        check_export(bot, model, each, seen, normaliser)
    return bot


def _envs(model: Any, given: Any) -> list[VecEnv]:
    """The env given and the model's own, while that is open. Where one wraps the other, only the outer."""
    own = model.get_env()
    envs = [vectorised(env) for env in (given, own) if env is not None]
    if not envs or not is_ours(envs[0]):
        raise ValueError("from_sb3 needs the ty-env environment that the model trained in, still open")
    if len(envs) == 1 or not is_ours(own) or own in layers(given):
        return envs[:1]
    return [own] if given in layers(own) else envs


def _stock_graph(policy: Any, sizes: dict[str, tuple[int, ...]], normaliser: Any) -> onnx.ModelProto:
    examples = {name: torch.zeros(size) for name, size in sizes.items()}
    examples["action_mask"] = torch.ones(int(policy.action_space.n), dtype=torch.int8)
    try:
        # The last distribution is left out of the copy, since it may be in the middle of a gradient.
        left_out = {id(policy.action_dist): None, id(policy.optimizer): None}
        return trace_graph(
            _Stock(copy.deepcopy(policy, left_out).cpu(), list(sizes), normaliser), examples, {}
        )
    except Exception as error:
        reason = export_failure(error)
        raise ValueError(
            f"torch cannot export {type(policy).__name__} to ONNX ({reason}); its layers probably branch on "
            "their input, leave torch, or are not joined as in SB3's own policies"
        ) from error


def _side(env: VecEnv) -> str:
    seats = env.get_attr("learner_sides") if env.has_attr("learner_sides") else []
    sides = {SIDES[side] for each in seats for side in each}
    return sides.pop() if len(sides) == 1 else "both"


def _form(sizes: dict[str, tuple[int, ...]], layout: dict[str, Any]) -> tuple[Any, bool]:
    for form in FORMS:
        for action_features in (False, True):
            parts = shapes(layout_for([], layout), form, action_features)
            flat = {FLAT: (sum(int(np.prod(shape)) for shape in parts.values()),)}
            if sizes == (flat if form == "flat" else parts):
                return form, action_features
    raise ValueError(
        f"the model's observations, {sizes}, are not this env's own; "
        "pass the env that it trained in, with no wrapper that changes them other than VecNormalize"
    )
